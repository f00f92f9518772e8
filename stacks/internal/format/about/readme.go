package about

import (
	"regexp"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
)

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
	// howTo is the heading of a section about working on a repo, not about what it is for.
	howTo = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)^\W*(how to|getting started|quick ?start|(local )?(install(ation|ing)?|build(ing)?|run(ning)?|set ?up|develop(ment|ing)|test(s|` +
				`ing)?|deploy(ment|ing)?|config(uration)?|usage)( (and|the|locally|instructions|server)\b.*)?\W*$|(pre)?requi(rements|sites)|` +
				`licen[cs]e\W*$|contribut|(available )?scripts|(table of )?contents|learn more|code scaffolding)`)
	})
	// filler is a generator's boilerplate, an instruction, a notice or code.
	filler = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(
			`(?i)^(run|install|clone|see|please|to (run|build|start|install|get)|first,|in (this|the project) directory|todo|note|warning|` +
				`copyright)\b|^[\w ]{1,12}: |[{}]|\b(was|is) (bootstrapped|generated|created|scaffolded) (with|using|by)\b|` +
				`\bproject bootstrapped with\b|\bthis (template|readme) (should|would|provides)\b`)
	})
)

// Readme reads the first paragraph of a README or AGENTS.md that says what the repo is.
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
	f.Summary = shorten(value.Plain(firstProse(text)))
	return nil
}

func firstProse(text string) string {
	var paragraph []string
	heading := ""
	for line := range strings.Lines(text + "\n\n") {
		line = strings.TrimLeft(strings.TrimSpace(line), "> ")
		if format.HasAnyPrefix(line, "===", "---") {
			heading, paragraph = strings.Join(paragraph, " "), nil
			continue
		}
		if line != "" && !format.HasAnyPrefix(line, "#", "|", "[!", "![", "- ", "* ", "= ", ":", "..", "<h", "<a", "<img", "$ ") {
			paragraph = append(paragraph, line)
			continue
		}
		if len(paragraph) > 0 && !howTo().MatchString(heading) {
			if prose := description(strings.Join(paragraph, " ")); prose != "" {
				return prose
			}
		}
		if paragraph = nil; strings.HasPrefix(line, "#") {
			heading = line
		}
	}
	return ""
}

// description is a paragraph without its markup, or empty if it describes nothing.
func description(paragraph string) string {
	words := strings.Fields(inlineMarkup().ReplaceAllString(paragraph, "$1"))
	text := strings.Join(words[:min(len(words), maxSummary/3)], " ")
	if len(words) < leastWords || filler().MatchString(text) {
		return ""
	}
	// A last sentence that leads into a list says nothing without it.
	if end := strings.LastIndex(text, ". "); end > 0 && strings.HasSuffix(text, ":") {
		return text[:end+1]
	}
	return strings.TrimSuffix(text, ":")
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
