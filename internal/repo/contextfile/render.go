package contextfile

import (
	"fmt"
	"slices"
	"strings"

	"estate/internal/base/escape"
	"estate/internal/repo/deed"
)

// longestList keeps the files short, since an assistant reads them at every start.
const longestList = 25

// render gives the text that the five files share. Rules come first, as some assistants read only the start.
// Names and the summary are escaped; what the deed's author wrote as Markdown stays Markdown.
func render(d *deed.Deed) string {
	var blocks []string
	add := func(heading string, parts ...string) {
		if parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" }); len(parts) > 0 {
			blocks = append(append(blocks, heading), parts...)
		}
	}
	add("# "+escape.Markdown(d.Name), escape.Markdown(d.Summary), facts(d), "Generated from the deed, `"+deed.Path+"`.")
	add("## What you may do", tierText(d.Tier()), "Only a person may raise the tier or switch off the guard.")
	add("## Never", bullets(d.NeverDo, listItem))
	add("## Commands", commands(d.Commands))
	seen := &d.Observed
	add("## Where things are", bullets(seen.Layout, labelled))
	add("## What it does", shortList("It serves:", seen.Serves, span), inLine("It publishes", seen.Publishes),
		inLine("It subscribes to", seen.Subscribes), inLine("It calls", seen.Calls))
	add("## What breaks if this repo changes", dependants(d),
		shortList("Others depend most on these:", seen.MostUsed, used), shortList("And on these fields:", seen.Fields, used),
		"Before you change or remove an endpoint, a message or a contract, run `estate impact "+d.Name+" [ENDPOINT]`.", checking(seen))
	add("## Neighbours", neighbours(d.RelatedRepos),
		shortList("It declares that it uses:", d.Consumes, dependency))
	add("## What it provides", shortList("Contracts:", d.Contracts, escape.MarkdownCode),
		shortList("Endpoints:", d.Endpoints, endpoint), fenced(d.Interface))
	add("## When this file is wrong", correction(d.Tier()))
	add("## Conventions", bullets(d.Conventions, listItem))
	add("## Architecture", architecture(d.Architecture))
	add("## Notes", prose(d.Notes))
	if tooLongForCodex(strings.Join(blocks, "\n\n")) {
		blocks = slices.Insert(blocks, 1, readOn)
	}
	return WithoutSecrets(strings.Join(blocks, "\n\n"))
}

func facts(d *deed.Deed) string {
	var facts []string
	if d.Stack != "" {
		facts = append(facts, "Stack: "+escape.Markdown(d.Stack)+".")
	}
	if len(d.Owners) > 0 {
		// Outside a code span, several assistants take @org/team for a file to import.
		facts = append(facts, "Owners: "+names(d.Owners)+".")
	}
	return strings.Join(facts, " ")
}

func neighbours(related []string) string {
	if len(related) == 0 {
		return ""
	}
	return "It calls, or is called by: " + names(related) + "."
}

func names(list []string) string {
	var spans []string
	for _, name := range list[:min(len(list), longestList)] {
		spans = append(spans, escape.MarkdownCode(name))
	}
	if len(list) > longestList {
		spans = append(spans, andMore(len(list)))
	}
	return strings.Join(spans, ", ")
}

func andMore(total int) string {
	return fmt.Sprintf("and %d more, listed in the deed", total-longestList)
}

// statesARule reports whether a line is what some tier says, which notes must never repeat.
func statesARule(line string) bool {
	return strings.HasPrefix(line, "**Tier ") || line == correction(deed.Restricted) || line == correction(deed.Reviewed)
}

func tierText(tier deed.Tier) string {
	switch tier {
	case deed.Autonomous:
		return "**Tier 3, Autonomous.** Edit files, open pull requests, and merge once CI is green. Do not bypass CI or edit another repo's deed."
	case deed.Reviewed:
		return "**Tier 2, Reviewed.** Edit files and open pull requests. Do not merge: a person does that."
	}
	return "**Tier 1, Restricted.** Read, explain and propose. Do not write files, open pull requests or change any state."
}

func correction(tier deed.Tier) string {
	const when = "Never edit this file. If a command fails or the code contradicts what is written here, "
	if tier == deed.Restricted {
		return when + "propose the correction to `" + deed.Path + "` in your answer, for a person to make."
	}
	return when + "correct `" + deed.Path + "` as part of the same work, run `estate sync`, and note the correction in the pull request."
}

func commands(list []deed.Command) string {
	if len(list) == 0 {
		return "None are recorded. Ask how this repo is built and tested."
	}
	return bullets(list, func(c deed.Command) string {
		if strings.Contains(c.Run, "\n") {
			return listItem(escape.Markdown(c.Name) + ":\n" + fenced(c.Run))
		}
		return escape.Markdown(c.Name) + ": " + escape.MarkdownCode(c.Run)
	})
}

func callers(list []deed.Caller) string {
	if len(list) == 0 {
		return "No caller is recorded, which does not prove that there is none. `estate scan` records those that it finds."
	}
	text := shortList("These depend on it:", list, func(c deed.Caller) string {
		line := escape.MarkdownCode(c.Service) + aside(c.Via)
		if c.Client {
			line += ", an installed app"
		}
		return line
	})
	if slices.ContainsFunc(list, func(c deed.Caller) bool { return c.Client }) {
		text += "\n\nOld versions of an installed app stay in use. " +
			"Add the new shape, migrate services, ship the apps, and only then remove the old shape."
	}
	return text
}

func dependency(dep deed.Dependency) string {
	return strings.TrimSpace(escape.MarkdownCode(dep.Service) + aside(dep.Via) + " " + escape.MarkdownCode(dep.Evidence))
}

func endpoint(e deed.Endpoint) string {
	return escape.MarkdownCode(strings.TrimSpace(e.Method+" "+e.Path)) + aside(e.Note)
}

func aside(text string) string {
	if text == "" || text == "unknown" {
		return ""
	}
	return " (" + escape.Markdown(text) + ")"
}

func bullets[T any](items []T, line func(T) string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + line(item)
	}
	return strings.Join(lines, "\n")
}

func shortList[T any](lead string, items []T, line func(T) string) string {
	if len(items) == 0 {
		return ""
	}
	text := lead + "\n\n" + bullets(items[:min(len(items), longestList)], line)
	if len(items) > longestList {
		text += "\n- " + andMore(len(items))
	}
	return text
}

func listItem(text string) string { return prose(strings.ReplaceAll(text, "\n", "\n  ")) }

// architecture fences a drawing or a folder tree, which Markdown would run together.
func architecture(text string) string {
	if strings.Contains(text, "\n  ") && !strings.Contains(text, "```") && !strings.Contains(text, "\n- ") {
		return fenced(text)
	}
	return prose(text)
}

func fenced(text string) string {
	if text == "" {
		return ""
	}
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + prose(text) + "\n" + fence
}

// prose spells out control characters and drops trailing space.
func prose(text string) string {
	lines := strings.Split(strings.ReplaceAll(text, "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = escape.Terminal(strings.TrimRight(line, " \r"))
	}
	return strings.Join(lines, "\n")
}
