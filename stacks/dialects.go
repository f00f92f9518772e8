package stacks

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/profile"
	"estate/stacks/signal"
)

// Dialect returns what the profiles of a language say of shapes. Users' profiles come last, and so win.
func (s *Set) Dialect(language string) *signal.Dialect {
	build, known := s.dialects.Load(language)
	if !known {
		build, _ = s.dialects.LoadOrStore(language, sync.OnceValue(func() *signal.Dialect { return s.buildDialect(language) }))
	}
	dialect, _ := build.(func() *signal.Dialect)
	return dialect()
}

func (s *Set) buildDialect(language string) *signal.Dialect {
	sections := struct{ Shapes *signal.Dialect }{&signal.Dialect{}}
	var users []*entry
	for _, e := range s.entries {
		_, section, found := bytes.Cut(e.YAML, []byte(profile.ShapesKey))
		if !found && e.BuiltIn {
			continue
		}
		if decoded, err := e.decoded(); err != nil || e.Name != language && !slices.Contains(decoded.Language, language) {
			continue
		}
		if !e.BuiltIn {
			users = append(users, e)
			continue
		}
		// A test holds the built-in sections, and users' were checked as they were loaded.
		section, _, _ = bytes.Cut(section, []byte("\nexamples:"))
		_ = yaml.Unmarshal(section, sections.Shapes)
	}
	for _, e := range users {
		_ = yaml.Unmarshal(e.YAML, &sections)
	}
	return cmp.Or(sections.Shapes, &signal.Dialect{})
}
