package source

import (
	"slices"
	"strings"

	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// mostModules bounds the imports that a keeper remembers.
const mostModules = 4000

// imports leaves out those of single types, unless they tell what a kept name means, or which SDK or RPC package is in use.
func (k *keeper) imports(shared bool) []string {
	_, hasStub := k.strings[signal.HandleRPC]
	all := hasStub || !shared || k.kinds&(1<<signal.FactRPCServer) != 0
	kept := k.Imports[:0]
	for _, module := range k.Imports {
		last := module[strings.LastIndexByte(module, '/')+1:]
		wanted := all || last >= "a" || k.isKept(last) || k.callsClient && signal.SenseOf(module)&signal.SenseClient != 0
		if wanted && len(module) < syntax.LongestText && !slices.Contains(kept[max(0, len(kept)-32):], module) {
			kept = append(kept, k.module(module))
		}
	}
	if len(kept) == 0 {
		return nil
	}
	return slices.Clone(kept)
}

func (k *keeper) isKept(text string) bool {
	_, kept := k.strings[text]
	return kept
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
