package toolchain

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

type check struct {
	Command *regexp.Regexp
	Needs   []string
	Tasks   string
}

// Missing says what a command line needs that the repo does not have. It is empty where that is not certain.
func Missing(repo fs.FS, line string) string {
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return ""
	}
	dir := "."
	for _, words := range steps(script.Stmts) {
		if len(words) == 0 || words[0] == "pushd" || words[0] == "cd" && len(words) != 2 {
			return ""
		}
		if words[0] == "cd" {
			if dir = path.Join(dir, words[1]); path.IsAbs(words[1]) || !fs.ValidPath(dir) || isBuilt(dir) ||
				strings.ContainsAny(words[1], "~*") || words[1] == "-" {
				return ""
			}
			if _, err := fs.Stat(repo, dir); err != nil {
				return "there is no folder " + dir
			}
			continue
		}
		here, _ := fs.Sub(repo, dir)
		for _, c := range known().Checks {
			if missing := c.missing(here, strings.Join(words, " ")); missing != "" {
				return missing
			}
		}
	}
	return ""
}

// steps lists the commands that run one after another. One that is not plain words is nil.
func steps(statements []*syntax.Stmt) [][]string {
	var list [][]string
	for _, statement := range statements {
		var words []string
		switch command := statement.Cmd.(type) {
		case *syntax.BinaryCmd:
			if command.Op != syntax.OrStmt {
				list = append(list, steps([]*syntax.Stmt{command.X, command.Y})...)
				continue
			}
		case *syntax.CallExpr:
			for _, arg := range command.Args {
				words = append(words, arg.Lit())
			}
		}
		if slices.Contains(words, "") {
			words = nil
		}
		list = append(list, words)
	}
	return list
}

func isBuilt(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool { return slices.Contains(known().Built, part) })
}

func (c check) missing(repo fs.FS, command string) string {
	match := c.Command.FindStringSubmatch(command)
	if match == nil {
		return ""
	}
	if len(c.Needs) > 0 && len(find(repo, c.Needs...)) == 0 {
		return "there is no " + c.Needs[0]
	}
	if at := c.Command.SubexpIndex("file"); at > 0 {
		file := path.Clean(match[at])
		if _, err := fs.Stat(repo, file); err != nil && fs.ValidPath(file) && !isBuilt(path.Dir(file)) {
			return "there is no " + file
		}
	}
	if c.Tasks == "" {
		return ""
	}
	kind := known().TaskFiles[c.Tasks]
	tasks := kind.read(repo)
	if tasks.file == "" {
		return "there is no " + kind.Files[len(kind.Files)-1]
	}
	for _, task := range strings.Fields(match[c.Command.SubexpIndex("task")]) {
		if !tasks.open && !slices.Contains(tasks.names, task) {
			return fmt.Sprintf("%s does not define %s", tasks.file, task)
		}
	}
	return ""
}
