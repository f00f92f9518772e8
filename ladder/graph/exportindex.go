package graph

import (
	"slices"
	"strings"
)

// ExportIndex looks names up among a library's exports, which are sorted by name.
type ExportIndex struct{ byName map[string][]Export }

// IndexExports files the exports of one library.
func IndexExports(exports []Export) ExportIndex {
	x := ExportIndex{make(map[string][]Export, len(exports))}
	for i, first := 0, 0; i < len(exports); i++ {
		if exports[i].Name != exports[first].Name {
			first = i
		}
		x.byName[exports[i].Name] = exports[first : i+1 : i+1]
	}
	return x
}

// OwnerOf returns the name of the type or module of which an export is a member, or "".
func OwnerOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }

// Listed returns the exports that have just that name.
func (x ExportIndex) Listed(name string) []Export { return x.byName[name] }

// Find returns the declarations that a name leads to, through other names and base types. It is nil if there are none.
// What the library takes from outside ends at the alias that does so.
func (x ExportIndex) Find(name string) []Export {
	return x.find(name, new([]string))
}

// mostTried bounds the names that one search passes.
const mostTried = 100

func (x ExportIndex) find(name string, tried *[]string) []Export {
	if len(*tried) > mostTried || slices.Contains(*tried, name) {
		return nil
	}
	*tried = append(*tried, name)
	if found := x.byName[name]; found != nil {
		if found[0].Of == "" {
			return found
		}
		if declared := x.find(found[0].Of, tried); declared != nil {
			return declared
		}
		return found
	}
	owner := OwnerOf(name)
	for owner != "" && x.byName[owner] == nil {
		owner = OwnerOf(owner)
	}
	for _, holder := range x.byName[owner] {
		if holder.Kind == ExportAlias && holder.Of == "" {
			return x.byName[owner]
		}
		for _, other := range append([]string{holder.Of}, holder.Bases...) {
			if other == "" {
				continue
			}
			if found := x.find(other+name[len(owner):], tried); found != nil {
				return found
			}
		}
	}
	return nil
}
