package source

import (
	"slices"

	"estate/stacks/internal/syntax"
)

// mostModules bounds the imports that a keeper remembers.
const mostModules = 4000

func (k *keeper) imports() []string {
	kept := k.Imports[:0]
	for _, module := range k.Imports {
		if len(module) < syntax.LongestText && !slices.Contains(kept[max(0, len(kept)-32):], module) {
			kept = append(kept, k.module(module))
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return slices.Clone(kept)
}

// module cleans an import once for all the files that have it.
func (k *keeper) module(name string) string {
	kept, known := k.modules[name]
	if !known {
		if k.modules == nil || len(k.modules) > mostModules {
			k.modules = map[string]string{}
		}
		if kept = clean("", name); kept == name {
			k.modules[kept] = kept
		}
	}
	return kept
}
