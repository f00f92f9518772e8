package trace

import (
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// Contract is an HTTP contract from which the build may generate the interfaces of the service's controllers.
type Contract struct {
	*signal.Contract
	File string
	// Served says that the build is known to generate a server from it.
	Served bool
}

// Stated is the operation of a contract that a route implements.
type Stated struct {
	File, Path string
	// Base comes before the route unless a setting gives the service a base path.
	Base string
}

// implementation is a method that an absent interface ties to an operation.
type implementation struct {
	contract  *Contract
	operation signal.Route
	by        *class
	method    scopeRef
}

// implementer is a method of a class whose base is not in the code. The stems are the names of such bases, less what a generator adds.
type implementer struct {
	by     *class
	method scopeRef
	stems  []string
}

const (
	generatedAffixes words.Set = " i abstract base api delegate service resource controller interface endpoint operations "
	standIns         words.Set = " client fallback mock fake stub "
)

// implementedRoutes adds the routes of interfaces that the build generates from a contract, each with the method that implements it.
func (s *service) implementedRoutes(contracts []Contract) {
	if len(contracts) == 0 {
		return
	}
	implementers := s.implementers()
	found := make([][]implementation, len(contracts))
	for i := range contracts {
		found[i] = implementationsOf(&contracts[i], implementers)
	}
	// A method that fits several contracts is of the one that is served, else of the one that is implemented most fully.
	slices.SortStableFunc(found, func(a, b []implementation) int { return claim(b) - claim(a) })
	taken := map[scopeRef]bool{}
	for _, x := range s.facts[signal.FactRoute] {
		taken[x.scope()] = true
	}
	for _, all := range found {
		for _, one := range all {
			if !taken[one.method] {
				taken[one.method] = true
				s.guarded(one.method.place(), func() { s.addImplemented(one) })
			}
		}
	}
}

func claim(all []implementation) int {
	const whole = 1000
	if len(all) == 0 {
		return 0
	}
	c := all[0].contract
	return whole*rank(c.Served) + whole*len(all)/max(len(all), len(c.Routes))
}

// implementers files by folded name the methods that could implement a generated interface.
func (s *service) implementers() map[string][]implementer {
	filed := map[string][]implementer{}
	for _, f := range s.files {
		for id, c := range f.classes {
			if c == nil || f.lender != nil || !c.extendsOutside || c.parts[0] != (scopeRef{f, int32(id)}) {
				continue
			}
			if name := words.Split(c.name); standIns.HasAny(name[min(1, len(name)):]) {
				continue
			}
			var stems []string
			for _, named := range f.ArgsOf(c.parts[0].scope().Bases) {
				if name := f.Strings[named.Name]; !slices.ContainsFunc(c.bases, func(base *class) bool { return base.name == name }) {
					stems = append(stems, stemOf(name))
				}
			}
			for _, method := range c.functions {
				if key := words.Fold(method.name()); !method.scope().Abstract {
					filed[key] = append(filed[key], implementer{c, method, stems})
				}
			}
		}
	}
	return filed
}

func stemOf(name string) string {
	return words.Fold(strings.Join(generatedAffixes.Without(words.Split(name)), ""))
}

func implementationsOf(c *Contract, implementers map[string][]implementer) (found []implementation) {
	operations := slices.Clone(c.Routes)
	// The code tells which methods a resource has from a type that was not read.
	for _, resource := range c.Unread {
		for _, resource.Method = range []string{"GET", "POST", "PUT", "PATCH", "DELETE"} {
			operations = append(operations, resource)
		}
	}
	for _, operation := range operations {
		// A generator names an interface after the tag, the first segment of the path, or the whole API.
		first, _, _ := strings.Cut(strings.TrimPrefix(operation.Path, "/"), "/")
		groups := []string{stemOf(first), "default"}
		for _, name := range []string{operation.Tag, c.Title} {
			if name != "" {
				groups = append(groups, stemOf(name))
			}
		}
		isGroup := func(stem string) bool { return slices.Contains(groups, stem) }
		for _, name := range methodNames(operation) {
			for _, candidate := range implementers[words.Fold(name)] {
				if slices.ContainsFunc(candidate.stems, isGroup) {
					found = append(found, implementation{c, operation, candidate.by, candidate.method})
				}
			}
		}
	}
	return found
}

// methodNames returns what generators call an operation's method: its id, or else getPensByPenId or pensPenIdGet.
func methodNames(operation signal.Route) []string {
	var literals string
	var params []string
	for segment := range strings.SplitSeq(operation.Path, "/") {
		if strings.HasPrefix(segment, "{") {
			params = append(params, segment)
		} else {
			literals += segment
		}
	}
	if len(params) > 0 {
		literals += "By" + strings.Join(params, "And")
	}
	names := []string{operation.Method + literals, operation.Path + operation.Method}
	if operation.Operation != "" {
		names = append(names, operation.Operation)
	}
	return names
}

func (s *service) addImplemented(one implementation) {
	r, h := s.newRun(nil), scopeHolder(one.by.parts[0])
	operation, base := one.operation, ""
	// A prefix on the controller takes the place of the interface's. The generators for RAML write none.
	if len(one.contract.BasePaths) > 0 && s.routing.own[h] == nil {
		base = one.contract.BasePaths[0]
	}
	join := func(prefix, path text) text {
		if start := strings.Trim(prefix.letters(), "/"); start != "" && strings.HasPrefix(operation.Path+"/", "/"+start+"/") {
			return path // the controller repeats what its interface says
		}
		return joinRoute(prefix, path)
	}
	for _, own := range combine(r.prefixesOf(h), []text{imported(signal.Plain(operation.Path))}, join) {
		for _, full := range r.allFilled(r.underService(own, operation.Method, h, one.by), h) {
			for _, template := range templatesOf(full) {
				found := Route{Method: operation.Method, Handler: one.method.name(), At: one.method.place()}
				found.Path, _ = r.withVersion(template)
				found.Stated = Stated{File: one.contract.File, Path: operation.Path}
				switch path := found.Path.String(); {
				case base == "" || strings.HasPrefix(path, base+"/") && path != operation.Path:
				case one.contract.RAML:
					found.Also = []string{base + path}
				default:
					found.Stated.Base = base
				}
				found.Origin = r.keep(origin{fact: declaredOn(one.method), code: scopeValue(one.method, nil), class: one.by, holder: h})
				s.found.Routes = append(s.found.Routes, found)
			}
		}
	}
}

// declaredOn stands for the annotation that a method inherits from the absent interface.
func declaredOn(method scopeRef) fact {
	return fact{f: method.f, Fact: &signal.Fact{Kind: signal.FactRoute, Scope: method.id, Line: method.scope().Line}}
}
