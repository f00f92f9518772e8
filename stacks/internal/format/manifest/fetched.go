package manifest

import (
	"regexp"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

var (
	contractAddress = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:https?://|\.\./)[\w./:~%+-]*(?:\.ya?ml|\.json|/api-docs|/openapi|/swagger)\b`)
	})
	outputFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\s(?:-o|--out[\w-]*)[ =]([\w./-]+)`) })
)

// noteFetched records the contracts elsewhere that a build names, whichever generator it gives them to.
func (p project) noteFetched() {
	if !p.Has(".yaml", ".yml", ".json", "api-docs", "/openapi", "/swagger") {
		return
	}
	number := 0
	for line := range strings.Lines(p.Text) {
		if number++; strings.Contains(line, "$schema") || format.HasAnyPrefix(strings.TrimSpace(line), "//", "<!--", "*") {
			continue
		}
		for command := range strings.SplitSeq(line, "&&") {
			address := value.Plain(contractAddress().FindString(command))
			if address == "" {
				continue
			}
			fetched := signal.FetchedContract{Address: address, Line: number}
			if into := outputFolder().FindStringSubmatch(command); into != nil {
				fetched.Into = strings.Trim(value.Plain(into[1]), "./")
			}
			p.Fetched = append(p.Fetched, fetched)
		}
	}
}

// Generator reads the settings of NSwag, Kiota and OpenAPI Generator.
func Generator(f *format.File) error {
	p := start(f, "")
	p.Auxiliary = true
	p.noteFetched()
	return nil
}
