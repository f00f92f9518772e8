package toolchain

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"estate/internal/repo/deed"
)

type proposal struct {
	If         []string
	Holding    *regexp.Regexp
	Tasks, Run string
	Commands   map[string]string
}

// Commands returns those that the files at the top of a repo give grounds for.
func Commands(repo fs.FS) []deed.Command {
	found := map[string]string{}
	for _, p := range slices.Backward(known().Proposals) {
		maps.Copy(found, p.offers(repo))
	}
	var commands []deed.Command
	for _, purpose := range known().Purposes {
		if run := found[purpose.Name]; run != "" {
			commands = append(commands, deed.Command{Name: purpose.Name, Run: run})
		}
	}
	return commands
}

// CommandsIn is Commands for one folder of a repo, as run from the repo's top.
func CommandsIn(repo fs.FS, folder string) []deed.Command {
	inner, err := fs.Sub(repo, folder)
	if err != nil {
		return nil
	}
	commands := Commands(inner)
	for i := range commands {
		commands[i].Run = "cd " + shellWord(folder) + " && " + commands[i].Run
	}
	return commands
}

// offers gives the rule's commands for a repo, by purpose.
func (p proposal) offers(repo fs.FS) map[string]string {
	file, applies := p.applies(repo)
	if !applies {
		return nil
	}
	offers := map[string]string{}
	fill := strings.NewReplacer("{file}", shellWord(file), "{stem}", shellWord(stem(file)))
	for name, run := range p.Commands {
		offers[name] = fill.Replace(run)
	}
	tasks := known().TaskFiles[p.Tasks].read(repo)
	for _, purpose := range known().Purposes {
		at := slices.IndexFunc(purpose.Tasks, func(task string) bool {
			return slices.Contains(tasks.names, task) && !slices.Contains(tasks.stubs, task)
		})
		if at >= 0 {
			offers[purpose.Name] = strings.ReplaceAll(p.Run, "{task}", purpose.Tasks[at])
		}
	}
	return offers
}

func (p proposal) applies(repo fs.FS) (file string, ok bool) {
	if len(p.If) == 0 {
		return "", true
	}
	for _, file := range find(repo, p.If[0]) {
		lacks := func(glob string) bool { return len(find(repo, strings.ReplaceAll(glob, "{stem}", stem(file)))) == 0 }
		if !slices.ContainsFunc(p.If[1:], lacks) && (p.Holding == nil || p.Holding.MatchString(text(repo, file))) {
			return file, true
		}
	}
	return "", false
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// shellWord keeps a file's name from being run as a command.
func shellWord(name string) string {
	quoted, _ := syntax.Quote(name, syntax.LangBash)
	return quoted
}
