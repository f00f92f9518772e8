package query

import (
	"slices"
	"strings"
	"unicode"

	"estate/query/internal/syntax"
)

// Complete returns the words that could finish the last word of a partly typed
// query, and where that word starts. With no Map it offers only keywords and columns.
func (s Source) Complete(typed string) (start int, words []string) {
	start = len(strings.TrimRightFunc(typed, func(r rune) bool { return !unicode.IsSpace(r) && r != '(' && r != ',' }))
	next := syntax.Expect(typed[:start])
	words = slices.DeleteFunc(next.Keywords, func(keyword string) bool { return !unicode.IsLetter(rune(keyword[0])) && keyword != "->" })
	if at := slices.Index(words, "export"); at >= 0 && s.Map != nil && s.exportWords(textOf(next.SoFar.Service)) == nil {
		words = slices.Delete(words, at, at+1)
	}
	if next.Slot == syntax.ColumnSlot {
		words = append(words, columnNames(formOf(next.SoFar).columns())...)
	} else if s.Map != nil {
		words = append(words, s.namesFor(next)...)
	}
	begun := strings.ToLower(typed[start:])
	return start, union(slices.DeleteFunc(words, func(word string) bool {
		return !strings.HasPrefix(strings.ToLower(word), begun) || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsPrint(r) })
	}))
}

// namesFor offers nothing from a map that cannot be read: the query itself will say why.
func (s Source) namesFor(next syntax.Expectation) []string {
	var names []string
	switch next.Slot {
	case syntax.PathSlot:
		return s.endpointWords(next)
	case syntax.FieldSlot:
		names = s.fieldWords(next.SoFar)
	case syntax.ExportSlot:
		names = s.exportWords(textOf(next.SoFar.Service))
	case syntax.TableSlot, syntax.TableColumnSlot:
		if g, err := s.Map.Graph(); err == nil && next.Slot == syntax.TableSlot {
			names = tableNames(g)
		} else if err == nil {
			names = columnsNamed(tablesCalled(g, textOf(next.SoFar.Table)))
		}
	case syntax.ServiceSlot:
		services, _ := s.Map.Names()
		for _, service := range services {
			names = append(names, service.Name)
		}
		if next.SoFar.Form == syntax.Consumers {
			if g, err := s.Map.Graph(); err == nil {
				names = append(names, libraryNames(g)...)
			}
		}
	case syntax.TopicSlot, syntax.InfraSlot:
		if g, err := s.Map.Graph(); err == nil && next.Slot == syntax.TopicSlot {
			names = topicNames(g)
		} else if err == nil {
			names = infraNames(g)
		}
	}
	for i, name := range names {
		names[i] = quote(name)
	}
	return names
}

func (s Source) endpointWords(next syntax.Expectation) []string {
	service, err := findService(s.Map, textOf(next.SoFar.Service))
	if err != nil {
		return nil
	}
	endpoints, _ := s.Map.Endpoints(service.Name)
	var words []string
	for _, endpoint := range endpoints {
		if next.Method {
			words = append(words, endpoint.Method)
		}
		if (selection{method: next.SoFar.Method}).allows(endpoint.Method) && (!next.Method || strings.HasPrefix(endpoint.Path, "/")) {
			words = append(words, syntax.QuotePath(endpoint.Path))
		}
	}
	return words
}
