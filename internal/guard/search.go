package guard

import (
	"iter"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"estate/internal/base/ignored"
	"estate/internal/guard/hook"
	"estate/internal/guard/rules"
	"estate/internal/guard/shell"
)

// sourceEndings are of files that no rule takes for credentials, so a search of only these needs no look at the disk.
const sourceEndings = ".ts|.tsx|.js|.jsx|.mjs|.cjs|.vue|.py|.go|.rs|.java|.kt|.scala|" +
	".cs|.rb|.php|.swift|.dart|.ex|.exs|.c|.h|.cpp|.css|.scss|" +
	".html|.md|.sql|.proto|.tf|.png|.svg|.class"

// search judges a search by the files of credentials that it would print from. A glob that is aimed at
// such a file is refused outright; one that sweeps it up with others, only if a credential would be printed.
func (j *judge) search(dir string, s hook.Search) {
	var globs []glob
	for _, text := range s.Globs {
		globs = append(globs, parseGlob(text)...)
	}
	chooses := slices.ContainsFunc(globs, func(g glob) bool { return !g.excludes })
	looks := !chooses && s.Hidden || slices.ContainsFunc(globs, func(g glob) bool { return !g.excludes && !isSource(g.pattern) })
	if len(s.Roots) == 0 {
		s.Roots = []string{"."}
	}
	raise := func(rule rules.Rule, name string) {
		if !s.SkipsIgnored || !ignored.ByGit(name) {
			j.raiseAt(rule.ID, name, "")
		}
	}
	for _, word := range s.Roots {
		if folder, name, found := strings.Cut(word, shell.Somewhere); found && !strings.Contains(name, "/") {
			j.search(dir, hook.Search{Roots: []string{folder}, Globs: []string{name}, Patterns: s.Patterns})
			continue
		}
		root := absolute(dir, word)
		j.read(dir, word, true)
		for _, g := range globs {
			if g.excludes || isSource(g.pattern) || !g.isAimed() {
				continue
			}
			for _, name := range meanings(shell.Join(root, g.pattern)) {
				if rule, sure, _ := rules.CredentialFile(name); sure && !chosenBy(globs, name, root, dir).excludes && !isDir(name) {
					raise(rule, name)
				}
			}
		}
		if !looks {
			continue
		}
		matches := sync.OnceValue(func() func(string) bool { return lineMatcher(s.Patterns) })
		for name := range filesBelow(root) {
			g := chosenBy(globs, name, root, dir)
			if isSource(name) || g.excludes || chooses && g.pattern == "" {
				continue
			}
			rule, sure, found := rules.CredentialFile(name)
			if !found {
				continue
			}
			text := peek(name)
			if (sure || holdsCredential(text)) && (g.isAimed() || printsCredential(text, matches())) {
				raise(rule, name)
			}
		}
	}
}

func isSource(name string) bool {
	return path.Ext(name) != "" && shell.Among(path.Ext(name), sourceEndings)
}

// glob is one alternative of a search's glob, in lower case.
type glob struct {
	pattern  string
	excludes bool
}

// maxAlternatives bounds what braces are spelled out to. Those that are left still match.
const maxAlternatives = 64

func parseGlob(text string) (globs []glob) {
	text, excludes := strings.CutPrefix(strings.ToLower(text), "!")
	for todo := []string{strings.TrimPrefix(text, "./")}; len(todo) > 0; todo = todo[1:] {
		before, tail, closed := strings.Cut(todo[0], "}")
		open := strings.LastIndexByte(before, '{')
		if !closed || open < 0 || len(todo)+len(globs) > maxAlternatives {
			globs = append(globs, glob{strings.TrimSuffix(todo[0], "/"), excludes})
			continue
		}
		for choice := range strings.SplitSeq(before[open+1:], ",") {
			todo = append(todo, before[:open]+choice+tail)
		}
	}
	return globs
}

// chosenBy returns the last glob that matches a file, by its path from any of some folders.
func chosenBy(globs []glob, name string, folders ...string) glob {
	name = strings.ToLower(name)
	for _, g := range slices.Backward(globs) {
		pattern := g.pattern
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		if shell.IsAbs(pattern) && doublestar.MatchUnvalidated(pattern, name) {
			return g
		}
		for _, folder := range folders {
			rest, inside := strings.CutPrefix(name, strings.ToLower(folder)+"/")
			if pattern := strings.TrimPrefix(pattern, "/"); inside &&
				(doublestar.MatchUnvalidated(pattern, rest) || g.excludes && doublestar.MatchUnvalidated(pattern+"/**", rest)) {
				return g
			}
		}
	}
	return glob{}
}

// isAimed is false for a glob that takes all files, or all of an everyday sort such as *.json.
func (g glob) isAimed() bool {
	name := path.Base(g.pattern)
	if g.pattern == "" || strings.Trim(name, "*") == "" || name == "*.*" {
		return false
	}
	_, _, secretSort := rules.CredentialFile("x" + path.Ext(name))
	return secretSort || name != "*"+path.Ext(name)
}

// lineMatcher takes a pattern that it cannot read to match every line.
func lineMatcher(patterns []string) func(string) bool {
	all := strings.Join(patterns, "|")
	pattern, err := regexp.Compile("(?i)" + all + "|" + strings.NewReplacer(`\|`, "|", `\<`, `\b`, `\>`, `\b`).Replace(all))
	if err != nil || !shell.Known(all) {
		return func(string) bool { return true }
	}
	return pattern.MatchString
}

func printsCredential(text string, matches func(string) bool) bool {
	var printed strings.Builder
	for line := range strings.Lines(text) {
		if matches(strings.TrimRight(line, "\r\n")) {
			printed.WriteString(line)
		}
	}
	return holdsCredential(printed.String())
}

// maxFolders bounds a look at the disk, which must end well before the assistant gives up on the hook.
const maxFolders = 2000

// filesBelow yields the files under a folder, the nearest first, but for installed packages and git's own.
func filesBelow(root string) iter.Seq[string] {
	return func(yield func(string) bool) {
		folders := []string{root}
		for i := 0; i < len(folders) && i < maxFolders; i++ {
			entries, _ := os.ReadDir(folders[i])
			for _, entry := range entries {
				if name := path.Join(folders[i], entry.Name()); !entry.IsDir() {
					if !yield(name) {
						return
					}
				} else if !shell.Among(entry.Name(), ".git|node_modules|.venv|site-packages|__pycache__") {
					folders = append(folders, name)
				}
			}
		}
	}
}

// searchOf describes a run of grep, rg and their like.
func searchOf(cmd *shell.Command, args shell.Args, patterns, roots []string) hook.Search {
	s := hook.Search{Roots: roots}
	if !args.Has("-v|--invert-match|-A|-B|-C|--*context|-f|--file|-z|-U|--passthru") {
		s.Patterns = patterns
	}
	if strings.HasSuffix(cmd.Name, "grep") {
		if s.Hidden = args.Has("-r|-R|--*recursive"); !s.Hidden {
			return s
		}
	} else {
		s.Hidden = args.Has("--hidden|-.|-u|--unrestricted")
		s.SkipsIgnored = !args.Has("-g|--glob|--iglob|-u|--unrestricted|--no-ignore*")
	}
	for _, option := range args.Options {
		if shell.Among(option.Name, "--include|-g|--glob|--iglob") {
			s.Globs = append(s.Globs, option.Value)
		} else if shell.Among(option.Name, "--exclude|--exclude-dir|--ignore") {
			s.Globs = append(s.Globs, "!"+option.Value)
		}
	}
	return s
}
