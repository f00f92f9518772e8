// Package rpc connects the callers of gRPC and Thrift services and of GraphQL fields to those that implement them.
package rpc

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// definition is an RPC service, with the methods of all its copies.
type definition struct {
	pkg, name string
	methods   []signal.RPCMethod
	// spellings are the folded names of its package, in the contract and in generated code, and those of its files.
	spellings []string
	copies    []contractCopy
	servers   []*directory.Service
}

type contractCopy struct {
	repo   *survey.Repo
	holder *directory.Service
	file   string
	side   survey.Side
	// service is the definition as this copy has it.
	service *signal.RPCService
	types   shape.Document
}

// catalog holds the definitions by their folded names.
type catalog map[string][]*definition

func newCatalog(d *directory.Directory) catalog {
	c := catalog{}
	for _, s := range d.Services {
		c.add(s.Repo, s, s.Unit.Contracts)
	}
	for _, repo := range d.Repos {
		c.add(repo, nil, repo.Contracts)
		for _, unit := range repo.Units {
			if unit.Library {
				c.add(repo, nil, unit.Contracts)
			}
		}
	}
	return c
}

func (c catalog) add(repo *survey.Repo, holder *directory.Service, contracts []survey.Contract) {
	for _, contract := range contracts {
		if strings.HasPrefix(contract.Package, "grpc.") {
			continue // health checks and reflection, which everyone serves
		}
		for i, service := range contract.Services {
			def := c.definition(contract.Package, service.Name)
			def.copies = append(def.copies,
				contractCopy{repo, holder, contract.File, contract.Side, &contract.Services[i], repo.Document(&contract, ".")})
			for _, method := range service.Methods {
				if def.method(method.Name) == nil {
					def.methods = append(def.methods, method)
				}
			}
			stem := strings.TrimSuffix(path.Base(contract.File), path.Ext(contract.File))
			for _, name := range append([]string{contract.Package, stem}, contract.CodePackages...) {
				name, _, _ = strings.Cut(name, ";")
				if name = words.Fold(name); name != "" && !slices.Contains(def.spellings, name) {
					def.spellings = append(def.spellings, name)
				}
			}
		}
	}
}

func (c catalog) definition(pkg, name string) *definition {
	key := words.Fold(name)
	for _, def := range c[key] {
		if def.pkg == pkg {
			return def
		}
	}
	def := &definition{pkg: pkg, name: name}
	c[key] = append(c[key], def)
	return def
}

// named returns the definitions that the code's name for a service could mean.
func (c catalog) named(name string) []*definition { return c[words.Fold(words.Last(name, ".:/\\"))] }

func (def *definition) method(name string) *signal.RPCMethod {
	name = words.Fold(name)
	for _, spelling := range []string{name, strings.TrimSuffix(name, "async")} {
		if i := slices.IndexFunc(def.methods, func(m signal.RPCMethod) bool { return words.Fold(m.Name) == spelling }); i >= 0 {
			return &def.methods[i]
		}
	}
	return nil
}

func (def *definition) fullName() string { return strings.TrimPrefix(def.pkg+"."+def.name, ".") }

func (def *definition) path(method string) string { return "/" + def.fullName() + "/" + method }

// narrow keeps the definitions that fit best: by the packages that the code names, then by where copies lie.
func narrow(defs []*definition, s *directory.Service, hints []string) []*definition {
	if len(defs) < 2 {
		return defs
	}
	defs = best(defs, func(def *definition) int {
		longest := 0
		for _, hint := range hints {
			for _, spelling := range def.spellings {
				if strings.Contains(words.Fold(hint), spelling) && !strings.Contains(words.Fold(def.name), spelling) {
					longest = max(longest, len(spelling))
				}
			}
		}
		return longest
	})
	return best(defs, func(def *definition) int {
		nearest := 0
		for _, held := range def.copies {
			nearest = max(nearest, held.nearness(s))
		}
		return nearest
	})
}

// exchange returns what a method takes and gives in this copy.
func (c contractCopy) exchange(method string) signal.Exchange {
	if c.service != nil {
		if at := slices.IndexFunc(c.service.Methods, func(m signal.RPCMethod) bool { return m.Name == method }); at >= 0 {
			return c.service.Methods[at].Exchange
		}
	}
	return signal.Exchange{}
}

func (c contractCopy) nearness(s *directory.Service) int {
	switch {
	case c.holder == s:
		return 3
	case c.repo == s.Repo && c.holder == nil:
		// A copy that no service holds is the one that they share.
		return 2
	case c.repo == s.Repo:
		return 1
	}
	return 0
}

// best returns the items with the highest score.
func best[T any](items []T, score func(T) int) []T {
	var found []T
	highest := 0
	for _, item := range items {
		if points := score(item); len(found) == 0 || points > highest {
			found, highest = []T{item}, points
		} else if points == highest {
			found = append(found, item)
		}
	}
	return found
}
