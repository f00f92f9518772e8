package shell

import (
	"path"
	"slices"
	"strings"
)

// cmdlets gives the POSIX program that does the same. A word in brackets is a sort that has none.
var cmdlets = [...][2]string{
	{"remove-item|ri|rm|del|erase|rd|rmdir", "rm"},
	{"get-content|gc|cat|type|import-csv|format-hex", "cat"},
	{"select-string|sls|findstr", "grep"},
	{"get-childitem|gci|dir|ls", "ls"},
	{"get-item|gi|resolve-path|convert-path", "realpath"},
	{"test-path|get-filehash|get-acl", "test"},
	{"set-location|sl|chdir|cd", "cd"},
	{"push-location", "pushd"},
	{"pop-location", "popd"},
	{"get-location|gl", "pwd"},
	{"copy-item|cpi|copy|cp|xcopy|robocopy|compress-archive", "cp"},
	{"move-item|mi|move|mv", "mv"},
	{"rename-item|ren|rni", "(rename)"},
	{"new-item|ni|set-content|add-content|ac|out-file|tee-object|clear-content|export-csv", "tee"},
	{"mkdir|md", "mkdir"},
	{"write-output|write-host|write-warning|write-error|write-verbose|write-information|write", "echo"},
	{"invoke-webrequest|iwr|invoke-restmethod|irm", "curl"},
	{"start-process|saps|start", "command"},
	{"invoke-expression|iex", "eval"},
	{"join-path", "(join)"},
	{"split-path", "dirname"},
	{"where-object|where|?|select-object|select|sort-object|sort|get-unique|out-string", "(filter)"},
	{"measure-object|measure|out-null", "wc"},
	{"foreach-object|foreach|%|invoke-command|icm|measure-command|format-table|ft|format-list|fl|format-wide|out-host|group-object|" +
		"compare-object|convertfrom-json|convertto-json|convertfrom-csv|convertto-csv|start-sleep|set-strictmode|clear-host|cls", "head"},
}

func cmdletProgram(name string) string {
	for _, row := range cmdlets {
		if Among(name, row[0]) {
			return row[1]
		}
	}
	return ""
}

// run records one command of a pipeline. An expression counts as printing its value.
func (r *powerShellReader) run(words []string, isValue bool, input string) string {
	cmd := &Command{Dir: r.s.dir, Place: r.s.place, Input: input, Captured: r.s.captured, Env: slices.Clip(r.s.exported)}
	for at := 0; at+1 < len(words); at++ {
		if words[at] == ">" || words[at] == ">>" {
			cmd.Outputs = append(cmd.Outputs, Output{Path: words[at+1], Append: words[at] == ">>"})
			words = slices.Delete(words, at, at+2)
			at--
		}
	}
	if len(words) == 0 {
		return r.w.finish(cmd, r.w.run(r.s, cmd, nil))
	}
	name := strings.ToLower(words[0])
	program := cmdletProgram(name)
	switch {
	case isValue && len(words) == 1:
		r.w.run(r.s, cmd, append([]string{"echo"}, itemsOf(words[0])...))
		return r.w.finish(cmd, strings.Join(itemsOf(words[0]), "\n")+"\n")
	case isValue:
		r.w.run(r.s, cmd, []string{"true"})
		return r.w.finish(cmd, Unknown+"\n")
	case program == "eval":
		return r.w.powerShell(r.s, strings.Join(bind(words[1:]).take("-command"), " ")+input)
	case program == "":
		return r.w.finish(cmd, r.w.run(r.s, cmd, programWords(words)))
	}
	posix, out := asPOSIX(cmd, name, program, bind(words[1:]))
	if printed := r.w.run(r.s, cmd, posix); out == "" {
		out = printed
	}
	return r.w.finish(cmd, out)
}

func programWords(words []string) (all []string) {
	for _, word := range words {
		for item := range strings.SplitSeq(word, fieldBreak) {
			all = append(all, restore(item))
		}
	}
	return all
}

// parameters is a cmdlet's arguments, with names in lower case.
type parameters struct {
	named      map[string][]string
	positional []string
}

const valuedParameters = "-path|-literalpath|-filepath|-destination|-destinationpath|" +
	"-newname|-childpath|-value|-inputobject|-filter|-include|" +
	"-exclude|-pattern|-context|-encoding|-itemtype|-type|-erroraction|-ea|-totalcount|-tail|-head|-depth|-method|-uri|-infile|-outfile|" +
	"-body|-headers|-contenttype|-argumentlist|-args|-workingdirectory|-foregroundcolor|-delimiter|-command|-verb|-windowstyle|-target"

func bind(words []string) *parameters {
	p := &parameters{named: map[string][]string{}}
	for i := 0; i < len(words); i++ {
		name, value, attached := strings.Cut(words[i], ":")
		switch name = strings.ToLower(name); {
		case !Among(name, "-*|/s|/q|/f|/y|/i|/n|/e") || strings.ContainsAny(name, " \n"):
			p.positional = append(p.positional, words[i])
		case attached && strings.EqualFold(value, unknown("FALSE")):
		case !attached && Among(name, valuedParameters) && i+1 < len(words):
			i++
			p.named[name] = itemsOf(words[i])
		default:
			p.named[name] = itemsOf(value)
		}
	}
	return p
}

func (p *parameters) has(names string) bool {
	for name := range p.named {
		if Among(name, names) {
			return true
		}
	}
	return false
}

func (p *parameters) values(names string) (values []string) {
	for name := range strings.SplitSeq(names, "|") {
		values = append(values, p.named[name]...)
	}
	return values
}

// take gives a parameter by its name, else by the next position.
func (p *parameters) take(names string) []string {
	values := p.values(names)
	if len(values) == 0 && len(p.positional) > 0 {
		values, p.positional = itemsOf(p.positional[0]), p.positional[1:]
	}
	return values
}

const (
	pathParameters = "-path|-literalpath|-filepath"
	recursing      = "-r|-re|-rec*|-rf|-fr|/s"
)

// files gives the paths that a cmdlet works on, which may come down the pipeline.
func (p *parameters) files(input string) []string {
	files := append(p.take(pathParameters), itemsOf(p.positional...)...)
	if len(files) == 0 {
		return itemsOf(asList(input))
	}
	if filters := p.values("-filter|-include"); len(filters) > 0 {
		return below(files, filters)
	}
	return files
}

// below writes each name as find prints it: somewhere under each folder.
func below(folders, names []string) (found []string) {
	for _, folder := range folders {
		for _, name := range names {
			found = append(found, Join(".", strings.TrimSuffix(folder, "*"))+Somewhere+name)
		}
	}
	return found
}

// withDots makes a wildcard match a leading dot, as it does on Windows.
func withDots(files []string) []string {
	for _, file := range files {
		if dir, name := path.Split(Join(".", file)); strings.HasPrefix(name, "*") && !strings.HasSuffix(dir, Somewhere) {
			files = append(files, below([]string{dir}, []string{name})...)
		}
	}
	return files
}

// asPOSIX gives the command that does what a cmdlet does, and what the cmdlet prints if that command would not print the same.
func asPOSIX(cmd *Command, name, program string, p *parameters) (words []string, out string) {
	if p.has("-whatif") {
		return []string{"true"}, ""
	}
	if target := append(p.values(pathParameters), p.positional...); len(target) > 0 && Like(strings.ToLower(target[0]), "env:*") {
		if !Among(program, "ls|cat|realpath") {
			return []string{"true"}, ""
		}
		return append([]string{"printenv"}, strings.Fields(strings.Trim(target[0][len("env:"):], `\/*`))...), ""
	}
	switch program {
	case "rm":
		if p.has(recursing) {
			return append([]string{"rm", "-r", "--"}, p.files(cmd.Input)...), ""
		}
		return append([]string{"rm", "--"}, p.files(cmd.Input)...), ""
	case "cat":
		return append([]string{"cat", "--"}, withDots(p.files(cmd.Input))...), ""
	case "grep":
		if words = []string{"grep", "-e", strings.Join(p.take("-pattern"), "|")}; p.has("-quiet") {
			words = append(words, "-q")
		}
		return slices.Concat(words, []string{"--"}, withDots(p.files(cmd.Input))), ""
	case "ls":
		return []string{"ls"}, strings.Join(p.children(), "\n") + "\n"
	case "realpath":
		return []string{"true"}, strings.Join(p.files(cmd.Input), "\n") + "\n"
	case "(join)":
		return []string{"true"}, strings.Join(append(p.take(pathParameters), append(p.values("-childpath"), p.positional...)...), "/") + "\n"
	case "(filter)":
		return []string{"head"}, strings.ReplaceAll(cmd.Input, "/*\n", "/"+Unknown+"\n")
	case "head":
		return []string{"head"}, Unknown + "\n"
	case "cp", "mv", "(rename)":
		return p.copying(program, cmd.Input), ""
	case "tee":
		return p.writing(cmd, name), ""
	case "curl":
		words = append([]string{"curl"}, p.take("-uri")...)
		for _, pair := range [...][2]string{{"-method", "-X"}, {"-infile", "-T"}, {"-outfile", "-o"}, {"-body", "-d"}} {
			if values := p.values(pair[0]); len(values) > 0 {
				words = append(words, pair[1], values[0])
			}
		}
		return words, ""
	case "command":
		return slices.Concat([]string{"command"}, p.take(pathParameters), strings.Fields(strings.Join(p.take("-argumentlist|-args"), " "))), ""
	}
	return slices.Concat([]string{program}, p.values(pathParameters+"|-inputobject"), itemsOf(p.positional...)), ""
}

// children is what Get-ChildItem finds.
func (p *parameters) children() (found []string) {
	folders := p.take(pathParameters)
	if len(folders) == 0 {
		folders = []string{"."}
	}
	if names := append(p.take("-filter"), p.values("-include")...); len(names) > 0 {
		return below(folders, names)
	}
	for _, folder := range folders {
		switch base := path.Base(Join(".", folder)); {
		case strings.Contains(strings.Trim(base, "."), ".") || strings.Contains(base, "*") || Like(base, ".env*"):
			found = append(found, folder)
		case p.has("-exclude|-file|-directory|" + recursing):
			found = append(found, folder+"/"+Unknown)
		default:
			found = append(found, folder+"/*")
		}
	}
	return found
}

func (p *parameters) copying(program, input string) []string {
	sources := itemsOf(asList(input))
	if len(sources) == 0 {
		sources = p.take(pathParameters)
	}
	target := append(p.take("-destination|-destinationpath|-newname"), ".")[0]
	if program == "(rename)" && len(sources) > 0 {
		program, target = "mv", path.Join(path.Dir(Join(".", sources[0])), target)
	}
	return slices.Concat([]string{program, "--"}, sources, []string{target})
}

func (p *parameters) writing(cmd *Command, name string) []string {
	files := p.take(pathParameters)
	if Like(strings.ToLower(strings.Join(p.values("-itemtype|-type"), "")), "d*") {
		return append([]string{"mkdir", "--"}, files...)
	}
	if value := p.take("-value|-inputobject"); len(value) > 0 {
		cmd.Input = strings.Join(value, "\n") + "\n"
	} else if cmd.Input == "" || name == "export-csv" {
		cmd.Input = Unknown
	}
	if Among(name, "add-content|ac") || p.has("-append") {
		return append([]string{"tee", "-a", "--"}, files...)
	}
	return append([]string{"tee", "--"}, files...)
}
