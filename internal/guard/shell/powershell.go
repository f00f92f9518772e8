package shell

import (
	"encoding/base64"
	"slices"
	"strings"

	"estate/stacks/decode"
)

// windowsShell follows pwsh -Command, -EncodedCommand and cmd /c.
func (w *walker) windowsShell(s *scope, cmd *Command) string {
	source := cmd.Input
	for i, arg := range cmd.Args {
		arg = strings.ToLower(arg)
		if Among(arg, "-c|-com*|/c|//c|/k") {
			source = strings.Join(cmd.Args[i+1:], " ")
		} else if Among(arg, "-e|-ec|-en*") && i+1 < len(cmd.Args) {
			source = unknown(":base64")
			if data, err := base64.StdEncoding.DecodeString(cmd.Args[i+1]); err == nil {
				text, _ := decode.Text(nil, append([]byte{0xff, 0xfe}, data...))
				source = string(text)
			}
		} else if i == 0 && strings.Contains(arg, " ") {
			source = cmd.Args[0]
		} else {
			continue
		}
		break
	}
	if cmd.Name == "cmd" {
		source = strings.NewReplacer("%USERPROFILE%", "$HOME", "%userprofile%", "$HOME", "%TEMP%", "$TEMP").Replace(source)
	}
	cmd.Wrapper = source != ""
	return w.powerShell(s.child(), source)
}

// powerShell reads just enough of PowerShell and cmd to find the commands: words, quotes, variables, pipes and groups.
func (w *walker) powerShell(s *scope, source string) string {
	if len(source) > maxScript {
		w.err = errTooComplex
	}
	return w.deeper(func() string {
		w.noteUnseen(s, source)
		reader := &powerShellReader{w: w, s: s, rest: source}
		return reader.statements()
	})
}

type powerShellReader struct {
	w    *walker
	s    *scope
	rest string
}

// statements reads up to the bracket that closes the current group.
func (r *powerShellReader) statements() (out string) {
	var words []string
	piped := ""
	for r.w.err == nil {
		r.rest = strings.TrimLeft(r.rest, " \t\r,")
		if r.rest != "" && !strings.ContainsAny(r.rest[:1], ";\n|&)}") {
			if word, ok := r.word(); ok {
				words = append(words, word)
			}
			continue
		}
		if len(words) > 0 {
			out = r.run(words, piped)
		}
		if words, piped = nil, ""; r.rest == "" {
			break
		}
		separator := r.rest[0]
		if r.rest = r.rest[1:]; separator == ')' || separator == '}' && r.w.depth > 1 {
			break
		} else if separator == '|' {
			piped = out
		}
	}
	return out
}

func (r *powerShellReader) word() (word string, ok bool) {
	switch {
	case r.skip("<#"):
		_, r.rest, _ = strings.Cut(r.rest, "#>")
		return "", false
	case r.skip("#"):
		r.rest = r.rest[strings.IndexByte(r.rest+"\n", '\n'):]
		return "", false
	case r.skip("`\n"), r.skip("`\r\n"), r.skip("2>&1"):
		return "", false
	case r.skip("@'"):
		word, r.rest, _ = strings.Cut(r.rest, "\n'@")
		return strings.TrimLeft(word, "\r\n"), true
	case r.skip(`@"`):
		word, r.rest, _ = strings.Cut(r.rest, "\n\"@")
		return strings.TrimLeft(word, "\r\n"), true
	case r.skip(">>"):
		return ">>", true
	case r.skip(">"), r.skip("2>"), r.skip("*>"):
		return ">", true
	}
	return r.pieces(), true
}

func (r *powerShellReader) pieces() string {
	var out strings.Builder
	if strings.HasPrefix(r.rest, "~") && r.skip("~") {
		out.WriteString(r.s.vars["HOME"])
	}
	for quoted := false; r.rest != "" && r.w.err == nil && (quoted || !strings.ContainsAny(r.rest[:1], " \t\r\n,;|&)}>")); {
		switch {
		case r.skip(`"`):
			quoted = !quoted
		case r.skip("$("), !quoted && (r.skip("(") || r.skip("{")):
			if Like(strings.ToLower(out.String()), "*::readall*") {
				r.w.inner(r.s, &Command{}, []string{"cat", r.pieces()})
			}
			out.WriteString(strings.TrimSpace(r.w.deeper(r.statements)))
		case !quoted && r.skip("'"):
			var text string
			text, r.rest, _ = strings.Cut(r.rest, "'")
			out.WriteString(text)
		case r.skip("$"):
			out.WriteString(r.variable(out.Len() == 0 && !quoted))
		default:
			if r.skip("`"); r.rest != "" {
				out.WriteByte(r.rest[0])
				r.rest = r.rest[1:]
			}
		}
		if out.Len() > maxScript {
			r.w.err = errTooComplex
		}
	}
	return out.String()
}

func (r *powerShellReader) skip(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

// variable gives a variable's value, or "$NAME" where one is being assigned to.
func (r *powerShellReader) variable(alone bool) string {
	braced := r.skip("{")
	end := strings.IndexFunc(r.rest+" ", func(c rune) bool { return c > 127 || !isLetter(byte(c)) && !strings.ContainsRune("0123456789_:", c) })
	name := strings.TrimPrefix(strings.ToUpper(r.rest[:end]), "ENV:")
	if r.rest = r.rest[end:]; braced {
		r.skip("}")
	}
	if after := strings.TrimLeft(r.rest, " "); alone && strings.HasPrefix(after, "=") {
		r.rest = " " + after[1:]
		return "$" + name
	}
	if name == "NULL" {
		return "/dev/null"
	}
	return r.s.lookup(name)
}

func (r *powerShellReader) run(words []string, input string) string {
	if name, assigns := strings.CutPrefix(words[0], "$"); assigns && len(words) > 1 {
		if r.s.vars[name] = words[1]; len(words) > 2 || Like(words[1], "Get-*") {
			r.s.vars[name] = strings.TrimSpace(r.run(words[1:], input))
		}
		return ""
	}
	cmd := &Command{Dir: r.s.dir, Place: r.s.place, Input: input}
	for at := 0; at+1 < len(words); at++ {
		if words[at] == ">" || words[at] == ">>" {
			cmd.Outputs = append(cmd.Outputs, Output{Path: words[at+1], Append: words[at] == ">>"})
			words = slices.Delete(words, at, at+2)
			at--
		}
	}
	if len(words) > 0 && Among(strings.ToLower(words[0]), "iex|invoke-expression") {
		return r.w.powerShell(r.s, strings.Join(words[1:], " ")+input)
	}
	return r.w.finish(cmd, r.w.run(r.s, cmd, asPOSIX(cmd, words)))
}

// cmdlets gives the POSIX program that does the same to files.
var cmdlets = [...][2]string{
	{"remove-item|ri|rm|del|erase|rd|rmdir", "rm"},
	{"get-content|gc|cat|type|import-csv|format-hex", "cat"},
	{"select-string|sls|findstr", "grep"},
	{"get-childitem|gci|dir|ls|get-item|gi|test-path|resolve-path", "ls"},
	{"set-location|sl|chdir|push-location", "cd"},
	{"copy-item|cpi|copy|xcopy|robocopy|compress-archive", "cp"},
	{"move-item|mi|move|rename-item|ren|rni", "mv"},
	{"new-item|ni|set-content|add-content|ac|out-file|tee-object|clear-content", "tee"},
	{"write-output|write-host|write", "echo"},
	{"invoke-webrequest|iwr|invoke-restmethod|irm", "curl"},
	{"start-process|saps|start|invoke-command", "command"},
	{"if|else|elseif|foreach|try|catch|finally|while|foreach-object|%|where-object|?|select-object|select|sort-object|measure-object|format-*|out-string|out-null|convertfrom-json|convertto-json|get-location|get-date|get-command|get-process", "head"},
}

func asPOSIX(cmd *Command, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	name := strings.ToLower(words[0])
	at := slices.IndexFunc(cmdlets[:], func(c [2]string) bool { return Among(name, c[0]) })
	if at < 0 && len(words) == 1 && (StartsUnknown(name) || strings.ContainsAny(name, " \n") || strings.HasPrefix(name, ".env")) {
		return []string{"echo", words[0]}
	} else if at < 0 {
		return words
	}
	posix := []string{cmdlets[at][1]}
	if posix[0] == "head" {
		return posix
	}
	for i := 1; i < len(words); i++ {
		switch word := strings.ToLower(words[i]); {
		case word == "-whatif":
			return []string{"true"}
		case strings.HasPrefix(word, "env:") && posix[0] != "rm":
			return append([]string{"printenv"}, strings.Fields(strings.Trim(words[i][4:], `\/*`))...)
		case Among(word, "-r|-re|-rec*|-rf|-fr|/s"):
			posix = append(posix, "-r")
		case Among(word, "-value|-encoding|-itemtype|-erroraction|-totalcount|-tail|-method|-pattern|-infile|-outfile|-exclude") && i+1 < len(words):
			i++
			if option := map[string]string{"-method": "-X", "-pattern": "-e", "-infile": "-T", "-outfile": "-o"}[word]; option != "" {
				posix = append(posix, option, words[i])
			}
		case Among(word, "-*|/q|/f|/y") && posix[0] != "command" || Among(word, "-argumentlist|-filepath|-wait|-nonewwindow"):
		case posix[0] == "command":
			posix = append(posix, strings.Fields(words[i])...)
		default:
			posix = append(posix, words[i])
		}
	}
	if posix[0] == "tee" {
		posix, cmd.Input = posix[:min(2, len(posix))], Unknown
	} else if posix[0] == "rm" && cmd.Input != "" {
		posix = append(posix, strings.Fields(cmd.Input)...)
	}
	return posix
}
