package rpc

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

func isDubbo(imports []string) bool {
	return slices.ContainsFunc(imports, func(module string) bool { return strings.Contains(module, "/dubbo/") })
}

// ofInterface makes the definition of a service whose contract is an interface in code, in the package that its server imports it from.
func (c catalog) ofInterface(name string, server trace.RPCServer) *definition {
	pkg := ""
	for _, module := range server.Hints {
		if from, ok := strings.CutSuffix(module, "/"+name); ok {
			pkg = strings.ReplaceAll(from, "/", ".")
		}
	}
	def := c.definition(pkg, name)
	if pkg != "" {
		def.spellings = []string{words.Fold(pkg)}
	}
	for _, method := range server.Methods {
		if method.Name != "" && def.method(method.Name) == nil {
			def.methods = append(def.methods, signal.RPCMethod{Name: method.Name})
		}
	}
	return def
}
