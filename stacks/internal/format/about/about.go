// Package about reads what people have written about a repo: its deed, its owners and its README.
package about

import (
	"cmp"
	"errors"
	"regexp"
	"strings"
	"sync"

	"estate/internal/deed"
	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Deed reads .agent/estate.yaml.
func Deed(f *format.File) error {
	parsed, err := deed.Parse([]byte(f.Text))
	if problem := (*deed.Problem)(nil); errors.As(err, &problem) {
		return format.Faultf(problem.Line, "%s: %s", problem.Cause, problem.Fix)
	} else if err != nil {
		return err
	}
	f.Deed = &signal.Deed{Name: parsed.Name, Summary: value.Plain(parsed.Summary), Stack: value.Plain(parsed.Stack), Owners: parsed.Owners, Contracts: parsed.Contracts}
	for _, endpoint := range parsed.Endpoints {
		f.Deed.Endpoints = append(f.Deed.Endpoints, signal.Route{Method: cmp.Or(endpoint.Method, "ANY"), Path: value.Plain(endpoint.Path), Line: endpoint.Line})
	}
	for _, used := range parsed.Consumes {
		f.Deed.Consumes = append(f.Deed.Consumes, signal.Consumed{Service: value.Plain(used.Service), Via: used.Via, Evidence: value.Plain(used.Evidence), Line: used.Line})
	}
	return nil
}

// CodeOwners reads CODEOWNERS.
func CodeOwners(f *format.File) error {
	for line := range strings.Lines(f.Text) {
		rule, _, _ := strings.Cut(line, "#")
		if words := strings.Fields(rule); len(words) > 0 && !format.HasAnyPrefix(words[0], "[", "^[") {
			f.Owners = append(f.Owners, signal.Ownership{Pattern: words[0], Owners: words[1:]})
		}
	}
	return nil
}

const (
	// opening is how much of a README is searched, and maxSummary how much is kept.
	opening, maxSummary = 8 << 10, 280
	// leastWords tells a sentence from a row of links.
	leastWords = 4
)

var (
	hiddenMarkup = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?s)<!--.*?-->|```.*?(```|$)|\\A---\n.*?\n---") })
	inlineMarkup = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("\\[?!\\[[^]]*\\]\\([^)]*\\)(?:\\]\\([^)]*\\))?|\\[([^]]*)\\](?:\\([^)]*\\)|\\[[^]]*\\])|<[^>]*>|\\*\\*|`")
	})
)

// Readme reads the first paragraph of prose in a README or AGENTS.md.
func Readme(f *format.File) error {
	text := strings.ToValidUTF8(f.Text[:min(len(f.Text), opening)], "")
	// A context file made from the deed says nothing that the deed does not.
	if strings.Contains(text, "generated-from=") {
		return nil
	}
	if strings.Contains(text, "<!--") || strings.HasPrefix(text, "---") || strings.Contains(text[:min(len(text), 200)], "```") {
		text = hiddenMarkup().ReplaceAllString(text, "")
	}
	text, _, _ = strings.Cut(text, "```")
	var paragraph []string
	for line := range strings.Lines(text + "\n\n") {
		switch line = strings.TrimLeft(strings.TrimSpace(line), "> "); {
		case format.HasAnyPrefix(line, "===", "---"):
			paragraph = nil
		case line != "" && !format.HasAnyPrefix(line, "#", "|", "[!", "![", "- ", "* ", "= ", ":", "..", "<h", "<a", "<img", "$ "):
			paragraph = append(paragraph, line)
		case len(paragraph) > 0:
			words := strings.Fields(inlineMarkup().ReplaceAllString(strings.Join(paragraph, " "), "$1"))
			if paragraph = nil; len(words) >= leastWords {
				f.Summary = shorten(value.Plain(strings.Join(words[:min(len(words), maxSummary/3)], " ")))
				return nil
			}
		}
	}
	return nil
}

func shorten(text string) string {
	if len(text) <= maxSummary {
		return text
	}
	if end := strings.LastIndex(text[:maxSummary], ". "); end > 0 {
		return text[:end+1]
	}
	return text[:max(strings.LastIndexByte(text[:maxSummary], ' '), 0)] + "…"
}
