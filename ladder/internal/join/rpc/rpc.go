package rpc

import (
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/join/web"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// RPCs knows who implements which RPC service.
type RPCs struct {
	catalog   catalog
	endpoints *endpoints.Index
	chart     *chart.Chart
}

// New finds the implementations, and lists their methods as endpoints.
func New(d *directory.Directory, x *endpoints.Index, c *chart.Chart) *RPCs {
	r := &RPCs{catalog: newCatalog(d), endpoints: x, chart: c}
	for _, s := range d.Services {
		for _, part := range s.Parts {
			for _, server := range part.Unit.Findings.RPCServers {
				r.addServer(s, part, server)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.catalog)) {
		for _, def := range r.catalog[name] {
			if len(def.servers) == 0 {
				r.presumeServer(d, def)
			}
		}
	}
	return r
}

// presumeServer finds the server of a definition whose implementation was not seen: the service whose
// build or deed says so, or the one that is named after it, has its contract and does not call it.
func (r *RPCs) presumeServer(d *directory.Directory, def *definition) {
	for _, held := range def.copies {
		s := held.holder
		if held.side != survey.Serves {
			named := directory.Nearest(held.repo.Path, d.Named(s, def.name).Services)
			if len(named) != 1 || named[0].Repo != held.repo || s != nil && s != named[0] || held.side == survey.Consumes {
				continue
			}
			s = named[0]
		}
		calls := func(call trace.RPCCall) bool { return slices.Contains(r.catalog.named(call.Service), def) }
		if s != nil && s.Ship == graph.ShipService && !slices.ContainsFunc(s.Unit.Findings.RPCCalls, calls) {
			server := trace.RPCServer{At: trace.Place{File: held.file, Line: held.service.Line}}
			for _, method := range held.service.Methods {
				server.Methods = append(server.Methods, trace.Name{Name: method.Name, At: trace.Place{File: held.file, Line: method.Line}})
			}
			r.serve(s, s.Part, server, def)
			return
		}
	}
}

func (r *RPCs) addServer(s *directory.Service, part directory.Part, server trace.RPCServer) {
	defs := best(narrow(r.catalog.named(server.Service), s, append([]string{server.Service}, server.Hints...)), func(def *definition) int {
		return len(slices.DeleteFunc(slices.Clone(server.Methods), func(m trace.Name) bool { return def.method(m.Name) == nil }))
	})
	if len(defs) == 0 || isDubbo(server.Hints) && len(defs[0].copies) == 0 {
		defs = r.undefined(server)
	}
	if len(defs) == 0 {
		r.chart.Note(part.Cite(server.At), "implements "+server.Service, chart.OutcomeDropped, "no contract in the estate defines it")
		return
	}
	r.serve(s, part, server, defs[0])
}

func (r *RPCs) serve(s *directory.Service, part directory.Part, server trace.RPCServer, def *definition) {
	def.servers = directory.Add(def.servers, s)
	methods := def.methods
	var nearest contractCopy
	if len(def.copies) > 0 {
		nearest = best(def.copies, func(held contractCopy) int { return held.nearness(s) })[0]
		if nearest.repo == s.Repo {
			methods = nearest.service.Methods
			r.endpoints.AddContract(s, path.Join(nearest.repo.Path, nearest.file))
		}
	}
	for _, method := range methods {
		at := server.At
		if i := slices.IndexFunc(server.Methods, func(m trace.Name) bool { return words.Fold(m.Name) == words.Fold(method.Name) }); i >= 0 {
			at = server.Methods[i].At
		}
		e := r.endpoints.AddOperation(s, graph.MethodRPC, def.path(method.Name), part.Cite(at))
		r.endpoints.State(e, nearest.types, nearest.exchange(method.Name))
		for _, stated := range method.HTTP {
			r.endpoints.AddHTTP(s, stated, method.Name, part.Cite(at))
		}
	}
}

// undefined makes a definition from a server whose contract lies outside the estate, if its imports show that it is one.
func (r *RPCs) undefined(server trace.RPCServer) []*definition {
	name := words.Last(server.Service, ".:/\\")
	if isDubbo(server.Hints) {
		return []*definition{r.catalog.ofInterface(name, server)}
	}
	isGenerated := func(hint string) bool {
		return words.Set(" grpc pb pb2 proto protos thrift ").HasAny(words.Split(hint))
	}
	if len(server.Methods) == 0 || name == "" || strings.EqualFold(name, "health") || !slices.ContainsFunc(server.Hints, isGenerated) {
		return nil
	}
	def := r.catalog.definition("", name)
	for _, method := range server.Methods {
		if method.Name != "" {
			def.methods = append(def.methods, signal.RPCMethod{Name: strings.ToUpper(method.Name[:1]) + method.Name[1:]})
		}
	}
	return []*definition{def}
}

// Connect resolves the RPCs that one service makes.
func (r *RPCs) Connect(s *directory.Service, w *web.Web) {
	for _, part := range s.Parts {
		for _, call := range part.Unit.Findings.RPCCalls {
			r.connect(s, call, part.Cite(call.At), w)
		}
	}
}

func (r *RPCs) connect(s *directory.Service, call trace.RPCCall, at string, w *web.Web) {
	defs := slices.DeleteFunc(slices.Clone(r.catalog.named(call.Service)), func(def *definition) bool {
		return def.method(call.Method) == nil
	})
	if len(defs) == 0 {
		r.chart.Record(chart.Outcome{
			Service: s, At: at, Finding: "calls " + call.Service + "." + call.Method,
			Kind: chart.OutcomeDropped, Why: "no contract in the estate has this method",
		})
		return
	}
	defs = narrow(defs, s, append([]string{call.Service}, call.Hints...))
	var servers []*directory.Service
	for _, def := range defs {
		for _, server := range def.servers {
			servers = directory.Add(servers, server)
		}
	}
	addressed, rung, trail := w.Target(s, call.Address)
	named := chart.Signal{From: s, Kind: "service", Value: defs[0].fullName(), Via: graph.ViaGRPC, At: at}
	to := addressed
	switch {
	case r.chart.IsExternal(s, named.Value), len(servers) == 0 && addressed == nil && r.chart.Told(s, named.Value) == nil:
		r.chart.External(named)
		return
	case slices.Contains(servers, addressed):
		rung = graph.ByDeclared
	case len(servers) > 0 || addressed == nil:
		if len(servers) > 1 {
			servers = directory.Without(servers, s)
		}
		if to, _ = r.chart.Choose(named, directory.Nearest(s.Path, servers)); to == nil {
			return
		}
		rung, trail = graph.ByDeclared, nil
	}
	made := graph.Call{Method: graph.MethodRPC, Path: defs[0].path(defs[0].method(call.Method).Name), Evidence: at, Trail: trail}
	for _, def := range defs {
		if slices.Contains(def.servers, to) {
			made.Path = def.path(def.method(call.Method).Name)
			made.Route = made.Path
		}
	}
	r.chart.Link(chart.Link{From: s, To: to, Via: graph.ViaGRPC, Rung: rung, Call: made})
}
