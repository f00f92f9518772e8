package guard

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"estate/internal/guard/change"
	"estate/internal/guard/hook"
	"estate/internal/guard/rules"
	"estate/internal/guard/shell"
)

// effects is what a command does to the files that it names.
type effects struct {
	// reads are files whose content the command gives out; mentions are words that may be such.
	reads, mentions []string
	searches        []hook.Search
	changes         []change.Change
	// trees are deleted with all that is in them.
	trees []string
}

const (
	// namesOnly programs never give out what is in a file.
	namesOnly = "ls|stat|test|[|file|wc|du|tree|find|fd|echo|printf|cd|pushd|basename|dirname|" +
		"realpath|readlink|which|export|unset|printenv|md5sum|sha*sum|" +
		"ssh-add|ssh-keygen|ssh-copy-id|keytool|venv|virtualenv|direnv|shellcheck|estate|(mcp)"
	// readers take only files as operands.
	readers = "cat|tac|nl|head|tail|less|more|most|bat|batcat|strings|xxd|od|hexdump|base64|base32|" +
		"sort|uniq|cut|paste|rev|fold|column|comm|join|diff|cmp|iconv|" +
		"zcat|gzip|bzip2|xz|zip|7z|tar|source|.|gpg|pbcopy|xclip|open|json.tool|vi|vim|nvim|view|nano|emacs|ed|ex"
	searchers = "grep|egrep|fgrep|zgrep|rg|ag|ack|sed|gsed|awk|gawk|mawk|jq|yq|gojq"
	copiers   = "cp|mv|ln|install|rsync|scp"
)

func effectsOf(cmd *shell.Command, args shell.Args) effects {
	e := effects{reads: slices.Clone(cmd.Inputs)}
	for _, output := range cmd.Outputs {
		e.write(output.Path, output.Text, output.Append)
	}
	switch name, operands := cmd.Name, args.Texts(); {
	case cmd.Wrapper || shell.Among(name, namesOnly):
	case shell.Among(name, "rm|unlink|rmdir|shred|trash|rimraf"):
		e.remove(operands, name == "rimraf" || name == "shred" || args.Has("-r|-R|--recursive"))
	case name == "tee" || name == "sponge":
		for _, file := range operands {
			e.write(file, cmd.Input, args.Has("-a|--append"))
		}
	case name == "touch" || name == "mkdir":
		e.alter(change.Append, operands...)
	case shell.Among(name, "truncate|chmod|chown|chgrp|chattr|"+shell.Code):
		e.alter(change.Opaque, operands...)
	case shell.Among(name, copiers):
		e.copy(cmd, args)
	case shell.Among(name, searchers):
		e.search(cmd, args)
	case name == "git":
		e.git(cmd, args)
	case name == "patch":
		e.changes = append(e.changes,
			change.FromPatch(cmd.Input+peek(absolute(cmd.Dir, slices.Concat(cmd.Inputs, args.Values("-i"), []string{""})[0])))...)
		e.alter(change.Opaque, operands...)
	case name == "apply_patch":
		e.changes = append(e.changes, change.FromPatch(cmd.Input+args.Operand(0))...)
	default:
		e.other(cmd, args)
	}
	return e
}

func (e *effects) write(name, text string, appending bool) {
	c := change.Change{Path: name, Kind: change.Replace, Text: text}
	if !shell.Known(text) {
		c.Kind = change.Opaque
	} else if appending {
		c.Kind = change.Append
	}
	e.changes = append(e.changes, c)
}

func (e *effects) alter(kind change.Kind, names ...string) {
	for _, name := range names {
		if name != "" && name != "-" {
			e.changes = append(e.changes, change.Change{Path: name, Kind: kind})
		}
	}
}

func (e *effects) remove(names []string, recursive bool) {
	e.alter(change.Delete, names...)
	for _, name := range names {
		if name != "" && (recursive || strings.HasSuffix(name, "/*")) {
			e.trees = append(e.trees, name)
		}
	}
}

func (e *effects) copy(cmd *shell.Command, args shell.Args) {
	sources := append(args.Texts(), args.Values("-t|--target-directory")...)
	if len(sources) < 2 || cmd.Name == "rsync" && args.Has("-n|--dry-run") {
		return
	}
	sources, target := sources[:len(sources)-1], sources[len(sources)-1]
	// A copy that is guarded like its source, such as .env.bak, gives nothing away.
	if _, guarded, _ := rules.CredentialFile(target); !guarded || strings.Contains(target, ":") {
		e.reads = append(e.reads, sources...)
	}
	switch cmd.Name {
	case "mv":
		e.remove(sources, target == "/dev/null")
	case "ln":
		// Whatever is written to the link later is written to these.
		e.alter(change.Opaque, slices.DeleteFunc(slices.Clone(sources), func(name string) bool {
			return !shell.Among(name, "*.agent*|*.claude*|*.cursor*|*.gemini*")
		})...)
	}
	if cmd.Name == "rsync" && args.Has("--delete*") {
		if _, remote, ok := strings.Cut(target, ":"); ok && !shell.IsAbs(target) {
			target = shell.RemoteDir + "/" + remote
		}
		e.trees = append(e.trees, target)
	}
	e.alter(change.Opaque, target)
	for _, source := range sources {
		if base := path.Base(source); base == ".agent" || base == ".claude" {
			e.alter(change.Delete, target+"/"+base)
		} else {
			e.alter(change.Opaque, target+"/"+base)
		}
	}
}

// search handles the programs whose first operand is a pattern or a script.
func (e *effects) search(cmd *shell.Command, args shell.Args) {
	isSed, isGrep := strings.HasSuffix(cmd.Name, "sed"), shell.Among(cmd.Name, "*grep|rg|ag|ack")
	files := slices.DeleteFunc(args.Texts(), func(name string) bool {
		return name == "" && isSed || cmd.Name == "yq" && shell.Among(name, "e|eval")
	})
	scripts := args.Values("-f|--file|--from-file")
	if isSed || isGrep {
		scripts = append(scripts, args.Values("-e|--regexp|--expression")...)
	}
	if len(scripts) == 0 && len(files) > 0 && !args.Has("--files") {
		scripts, files = files[:1], files[1:]
	}
	switch {
	case isGrep && args.Has("-q|-c|-l|-L|--quiet|--count|--files*"):
	case isGrep:
		e.searches = append(e.searches, searchOf(cmd, args, scripts, files))
	case !args.Has("-i|--in-place|--inplace"):
		e.reads = append(e.reads, files...)
	default:
		for _, file := range files {
			e.changes = append(e.changes, editInPlace(cmd, file, scripts))
		}
	}
}

// editInPlace works out what `sed -i s/a/b/` makes of a deed. Any other edit in place is opaque.
func editInPlace(cmd *shell.Command, file string, scripts []string) change.Change {
	opaque := change.Change{Path: file}
	if !strings.HasSuffix(cmd.Name, "sed") || !strings.HasSuffix(file, "estate.yaml") || len(scripts) != 1 ||
		!shell.Like(scripts[0], "s*") || len(scripts[0]) < 4 {
		return opaque
	}
	parts := strings.Split(scripts[0], scripts[0][1:2])
	if len(parts) != 4 || !shell.Among(parts[3], "|g") || strings.ContainsAny(parts[1]+parts[2], "\\(){}+?|&\n") ||
		strings.Contains(scripts[0], "tier") || !shell.Known(scripts[0]) {
		return opaque
	}
	pattern, err := regexp.Compile("(?m)" + parts[1])
	if err != nil {
		return opaque
	}
	return change.Change{Path: file, Kind: change.Replace, Text: pattern.ReplaceAllLiteralString(peek(absolute(cmd.Dir, file)), parts[2])}
}

func (e *effects) git(cmd *shell.Command, args shell.Args) {
	if len(args.Operands) == 0 {
		return
	}
	switch verb, rest := args.Operand(0), args.Texts()[1:]; {
	case shell.Among(verb, "show|cat-file|diff|blame|add|hash-object|archive") && !args.Has("--stat|--name-*"),
		verb == "log" && args.Has("-p|--patch|-u"):
		for _, word := range rest {
			e.mentions = append(e.mentions, word[strings.LastIndexByte(word, ':')+1:])
		}
	case verb == "grep" && len(rest) > 1 && !args.Has("-q|-c|-l|-L|--name-only|--count"):
		e.mentions = append(e.mentions, rest[1:]...)
		e.searches = append(e.searches, hook.Search{Globs: rest[1:], Patterns: rest[:1], SkipsIgnored: !args.Has("--no-index|--no-exclude*")})
	case verb == "rm" && !args.Has("--cached|-n|--dry-run"), verb == "mv" && !args.Has("-n|--dry-run"):
		e.alter(change.Delete, rest...)
	case verb == "checkout" && len(rest) > 1 && rest[0] != "HEAD", verb == "restore" && args.Has("-s|--source"):
		e.alter(change.Opaque, rest...)
		e.alter(change.Delete, slices.DeleteFunc(rest, func(name string) bool {
			return !shell.Among(path.Base(name), ".agent|.claude|.cursor|.gemini")
		})...)
	case (verb == "apply" || verb == "am") && !args.Has("--check|--stat"):
		patch := cmd.Input
		for _, file := range slices.Concat(rest, cmd.Inputs) {
			patch += "\n" + peek(absolute(cmd.Dir, file))
		}
		for _, c := range change.FromPatch(patch) {
			if args.Has("-R|--reverse") {
				c = change.Change{Path: c.Path}
			}
			e.changes = append(e.changes, c)
		}
	}
}

// other goes by the habits that most programs share.
func (e *effects) other(cmd *shell.Command, args shell.Args) {
	isReader := shell.Among(cmd.Name, readers)
	inPlace := shell.Among(cmd.Name, "vi|vim|nvim|nano|emacs|ed|ex|sd|dasel") || cmd.Name == "gzip" && !args.Has("-c|-l|-t|--stdout|--list") ||
		args.Has("--in-place|--inplace") || shell.Among(cmd.Name, "perl|ruby|json") && args.Has("-i|-I")
	for _, operand := range args.Operands {
		switch text := operand.Text; {
		case inPlace:
			e.alter(change.Opaque, text)
			e.mentions = append(e.mentions, text)
		case cmd.Name == "dd" && strings.HasPrefix(text, "of="):
			e.alter(change.Opaque, text[len("of="):])
		case isReader:
			e.reads = append(e.reads, text)
		case cmd.Name == "openssl":
			if operand.After == "-in" && !shell.Among(args.Operand(0), "x509|req|verify|crl") && !args.Has("-pubout|-out|-noout") {
				e.reads = append(e.reads, text)
			}
		case operand.After == "" && !strings.Contains(text, "://"), strings.HasPrefix(text, "file://"):
			e.mentions = append(e.mentions, strings.TrimPrefix(text[strings.IndexByte(text, '@')+1:], "if="))
		}
	}
	switch cmd.Name {
	case "curl", "wget", "gh":
		for _, option := range args.Options {
			if at := strings.IndexAny(option.Value, "@<"); at == 0 || at > 0 && option.Value[at-1] == '=' {
				file, _, _ := strings.Cut(option.Value[at+1:], ";")
				e.reads = append(e.reads, file)
			}
		}
		e.reads = append(e.reads, args.Values("-T|--upload-file|--post-file|--body-file|--input")...)
		e.alter(change.Opaque, args.Values("-o|--output|--output-document")...)
		if cmd.Name == "wget" {
			e.alter(change.Opaque, args.Values("-O")...)
		}
	case "sort":
		e.alter(change.Opaque, args.Values("-o|--output")...)
	case "uniq":
		e.alter(change.Opaque, args.Operand(1))
	case "tar", "unzip":
		if args.Has("-x|--extract") || cmd.Name == "unzip" || strings.HasPrefix(args.Operand(0), "x") {
			e.alter(change.Opaque, args.Values("-C|--directory|-d")...)
		}
	}
}
