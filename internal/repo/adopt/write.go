package adopt

import (
	"fmt"
	"strings"

	yaml "estate/internal/base/yamledit"
	"estate/internal/repo/contextfile"
	"estate/internal/repo/deed"
	"estate/internal/repo/upkeep"
	"estate/ladder/graph"
)

// format writes a new deed, with a word on each field that a person should fill.
func format(d *deed.Deed) []byte {
	var out strings.Builder
	entry := func(comment, key string, value yaml.Value) {
		out.WriteString(comment + yaml.Format(yaml.Field{Key: key, Value: value}))
	}
	entry("# This repo's deed. Edit it, then run `estate sync` to regenerate the assistants' files.\n",
		"estate_agent_version", yaml.Text(graph.FormatVersion))
	entry("\n# tier: 1, an agent only reads and proposes; 2, it opens pull requests; 3, it also merges on green CI.\n", "repo", yaml.Map(
		yaml.Field{Key: "name", Value: yaml.Text(d.Name)},
		yaml.Field{Key: "summary", Value: yaml.Text(d.Summary)},
		yaml.Field{Key: "stack", Value: yaml.Text(d.Stack)},
		yaml.Field{Key: "tier", Value: yaml.Int(int(d.StatedTier))},
		yaml.Field{Key: "owners", Value: yaml.Texts(d.Owners)},
	))
	var commands []yaml.Field
	for _, c := range d.Commands {
		commands = append(commands, yaml.Field{Key: c.Name, Value: yaml.Text(c.Run)})
	}
	entry("\n# Read from the repo's files, and not run.\n", "commands", yaml.Map(commands...))
	entry("\n# What a newcomer would get wrong, a sentence each.\n", "conventions", yaml.List())
	entry("", "never_do", yaml.List())
	if len(d.Contracts) > 0 {
		entry("\n", "provides", yaml.Map(yaml.Field{Key: "contracts", Value: yaml.Texts(d.Contracts)}))
	}
	entry("\n# Dependencies that the map misses, each a service with its via and evidence.\n", "consumes", yaml.List())
	return []byte(out.String())
}

// refresh puts the commands and contracts that were found in the deed, and fills its blanks. All else stays, the tier included.
func refresh(repo *upkeep.Repo, found *deed.Deed) (data []byte, err error) {
	data = repo.Data
	set := func(when bool, path string, value yaml.Value) {
		if when && err == nil {
			data, err = yaml.Set(data, path, value)
		}
	}
	set(repo.Deed.Summary == "" && found.Summary != "", "repo.summary", yaml.Text(found.Summary))
	set(repo.Deed.Stack == "" && found.Stack != "", "repo.stack", yaml.Text(found.Stack))
	set(repo.Deed.StatedTier == 0, "repo.tier", yaml.Int(int(min(repo.Deed.Tier(), found.StatedTier))))
	set(len(repo.Deed.Owners) == 0 && len(found.Owners) > 0, "repo.owners", yaml.Texts(found.Owners))
	for _, c := range found.Commands {
		set(true, "commands."+c.Name, yaml.Text(c.Run))
	}
	set(len(found.Contracts) > 0, "provides.contracts", yaml.Texts(found.Contracts))
	return data, err
}

func overview(d *deed.Deed) string {
	stack := d.Stack
	if stack == "" {
		stack = "no known stack"
	}
	text := fmt.Sprintf("%s, tier %d", stack, d.Tier())
	if !d.HasTests() {
		text += "; no test command was found, so add one"
	}
	return text
}

func commandLines(d *deed.Deed) []string {
	var lines []string
	for _, c := range d.Commands {
		lines = append(lines, c.Name+": "+contextfile.Printable(c.Run))
	}
	return lines
}
