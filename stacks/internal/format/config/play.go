package config

import (
	"regexp"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

var playParameter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$(\w+)<[^>]*>`) })

// PlayRoutes reads a table of Play's routes. One for tests is only used when a flag asks for it.
func PlayRoutes(f *format.File) error {
	if strings.HasPrefix(f.Name, "test") {
		return nil
	}
	for number, line := range logicalLines(f.Text, "") {
		fields := strings.Fields(line)
		if len(fields) < 3 || fields[1][0] != '/' {
			continue
		}
		path := value.Plain(playParameter().ReplaceAllString(fields[1], "{$1}"))
		if verb := signal.Verb(fields[0]); verb != "" {
			handler, _, _ := strings.Cut(fields[2], "(")
			f.Routes = append(f.Routes, signal.Route{Method: verb, Path: path, Operation: value.Plain(handler), Line: number})
		} else if name, ok := strings.CutSuffix(fields[2], ".Routes"); ok && fields[0] == "->" {
			f.Includes = append(f.Includes, signal.Include{File: value.Plain(name) + ".routes", Prefix: path})
		}
	}
	return nil
}
