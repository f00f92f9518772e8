package usage

import (
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// outline is a file's tables turned round, so that a value can be followed forward. It is made for the files that one reaches.
type outline struct {
	*signal.Dialect
	// users[first[node]:first[node+1]] are the users of a node.
	first []int32
	users []user
	// named has the names and members by their spelling, and params the parameters by their function and name.
	named  map[string][]int32
	params map[scopedName]int32
	// onSelf has the nodes by which each function reaches its object: "this", and bare names.
	onSelf map[int32][]int32
	// nodeOf has the nodes that stand for each scope.
	nodeOf map[int32][]int32
	takes  map[int32]*signal.Fact
}

type scopedName struct {
	scope int32
	name  string
}

// user is a place where a node's value goes.
type user struct {
	role role
	// of is a node, or the index of a binding, or a scope. arg indexes the file's Args.
	of, arg int32
}

type role uint8

const (
	asSubject role = iota // the X of a node
	asArgument
	asBinding
	asResult
	asOwner // the object whose field a binding sets
)

func (r *reader) outline(f *trace.File) *outline {
	if f == r.lastFile {
		return r.lastOutline
	}
	o := r.outlines[f]
	if o == nil {
		o = newOutline(f, r.service.Dialects.Dialect(f.Language))
		r.outlines[f] = o
	}
	r.lastFile, r.lastOutline = f, o
	return o
}

func newOutline(f *trace.File, dialect *signal.Dialect) *outline {
	o := &outline{
		Dialect: dialect, first: make([]int32, len(f.Nodes)+2),
		params: map[scopedName]int32{}, nodeOf: map[int32][]int32{}, takes: map[int32]*signal.Fact{},
	}
	eachUser(f, func(node int32, _ user) { o.first[node+2]++ })
	for i := 2; i < len(o.first); i++ {
		o.first[i] += o.first[i-1]
	}
	o.users = make([]user, o.first[len(o.first)-1])
	eachUser(f, func(node int32, u user) {
		o.users[o.first[node+1]] = u
		o.first[node+1]++
	})
	for id, node := range f.Nodes {
		switch node.Op {
		case signal.OpParam:
			o.params[scopedName{node.X, f.Strings[node.Name]}] = int32(id)
		case signal.OpScope:
			o.nodeOf[node.X] = append(o.nodeOf[node.X], int32(id))
		default:
		}
	}
	for i := range f.Facts {
		if x := &f.Facts[i]; x.Kind == signal.FactTakes {
			o.takes[x.Node] = x
		}
	}
	return o
}

func eachUser(f *trace.File, note func(node int32, u user)) {
	for id, node := range f.Nodes {
		if hasSubject(node.Op) && node.X != 0 {
			note(node.X, user{role: asSubject, of: int32(id)})
		}
		for i, arg := range f.ArgsOf(node.Args) {
			if arg.Node != 0 && node.Op != signal.OpTyped {
				note(arg.Node, user{asArgument, int32(id), node.Args.First + int32(i)})
			}
		}
	}
	for i, b := range f.Bindings {
		if b.Node != 0 {
			note(b.Node, user{role: asBinding, of: int32(i)})
		}
		if b.On != 0 {
			note(b.On, user{role: asOwner, of: int32(i)})
		}
	}
	for id, scope := range f.Scopes {
		if scope.Result != 0 {
			note(scope.Result, user{role: asResult, of: int32(id)})
		}
	}
}

func hasSubject(op signal.Op) bool {
	switch op {
	case signal.OpMember, signal.OpIndex, signal.OpCall, signal.OpTyped, signal.OpWith, signal.OpHole, signal.OpCompare:
		return true
	default:
		return false
	}
}

func (r *reader) usersOf(e trace.Expr) []user {
	o := r.outline(e.File)
	return o.users[o.first[e.Node]:o.first[e.Node+1]]
}

// callOf returns the call whose function a node is. Its Node is 0 if there is none.
func (r *reader) callOf(callee trace.Expr) trace.Expr {
	for _, u := range r.usersOf(callee) {
		if u.role == asSubject && callee.File.Nodes[u.of].Op == signal.OpCall {
			return callee.With(u.of)
		}
	}
	return callee.With(0)
}

// methodCalls returns the calls that are made on a node.
func (r *reader) methodCalls(receiver trace.Expr) (calls []trace.Expr) {
	for _, u := range r.usersOf(receiver) {
		if u.role == asSubject && receiver.File.Nodes[u.of].Op == signal.OpMember {
			if call := r.callOf(receiver.With(u.of)); call.Node != 0 {
				calls = append(calls, call)
			}
		}
	}
	return calls
}

// spelling returns the names and members of a file that are spelled so.
func (r *reader) spelling(f *trace.File, name string) []int32 {
	o := r.outline(f)
	if o.named == nil {
		o.named = map[string][]int32{}
		for id, node := range f.Nodes {
			if node.Op == signal.OpName || node.Op == signal.OpMember {
				o.named[f.Strings[node.Name]] = append(o.named[f.Strings[node.Name]], int32(id))
			}
		}
	}
	return o.named[name]
}

// filesWith returns the files in which a name or member is spelled so.
func (r *reader) filesWith(name string) []*trace.File {
	if r.spelled == nil {
		r.spelled = map[string][]*trace.File{}
		var seen []bool
		for _, f := range r.program.Files() {
			seen = append(seen[:0], make([]bool, len(f.Strings))...)
			for _, node := range f.Nodes {
				if (node.Op == signal.OpName || node.Op == signal.OpMember) && !seen[node.Name] {
					seen[node.Name] = true
					r.spelled[f.Strings[node.Name]] = append(r.spelled[f.Strings[node.Name]], f)
				}
			}
		}
	}
	return r.spelled[name]
}

// selfNodes returns the nodes by which a method may reach its object.
func (r *reader) selfNodes(method trace.Scope) []int32 {
	f, o := method.File, r.outline(method.File)
	if o.onSelf == nil {
		o.onSelf = map[int32][]int32{}
		for id, node := range f.Nodes {
			if node.Op != signal.OpSelf && node.Op != signal.OpSuper && (node.Op != signal.OpName || !f.Shared || f.Structural) {
				continue
			}
			scope := trace.Scope{File: f, ID: node.X}
			if scope.At().IsType() && node.Op == signal.OpSelf {
				// A receiver that is declared before its method belongs to the type.
				scope = f.ScopeAt(r.lineOf(trace.Expr{File: f, Node: int32(id)}))
			}
			scope = outermostFunction(scope)
			o.onSelf[scope.ID] = append(o.onSelf[scope.ID], int32(id))
		}
	}
	return o.onSelf[method.ID]
}

func outermostFunction(scope trace.Scope) trace.Scope {
	for scope.ID != 0 && scope.Parent().ID != 0 && !scope.Parent().At().IsType() {
		scope = scope.Parent()
	}
	return scope
}

// lineOf returns a node's line or, where it has none, that of its first user that has.
func (r *reader) lineOf(e trace.Expr) int32 {
	const farthest = 4
	for range farthest {
		if line := e.At().Line; line != 0 {
			return line
		}
		next := int32(0)
		for _, u := range r.usersOf(e) {
			if next == 0 && u.role <= asArgument {
				next = u.of
			}
		}
		e.Node = next
	}
	return 0
}

// bare returns the node behind declared types.
func bare(e trace.Expr) trace.Expr {
	for e.At().Op == signal.OpTyped && e.At().X != 0 {
		e.Node = e.At().X
	}
	return e
}

// call is a call node, taken apart.
type call struct {
	trace.Expr
	name string
	// receiver's Node is 0 if it has none.
	receiver trace.Expr
	// named says that it stands for the call of a method that the node is only given by name, and so has no arguments.
	named bool
}

func callAt(e trace.Expr) call {
	name, receiver := e.File.CalleeName(e.At())
	return call{Expr: e, name: name, receiver: e.With(receiver)}
}

// args returns the arguments that are values.
func (c call) args() []signal.Arg {
	if c.named {
		return nil
	}
	all := c.File.ArgsOf(c.At().Args)
	for len(all) > 0 && c.File.Strings[all[len(all)-1].Name] == signal.TypeArgument {
		all = all[:len(all)-1]
	}
	return all
}

// arg returns the argument at a place. Its Node is 0 if there is none.
func (c call) arg(place int) trace.Expr {
	if args := c.args(); place >= 0 && place < len(args) {
		return c.With(args[place].Node)
	}
	return c.With(0)
}

// is says whether a vocabulary has the call's name, alone or after that of its receiver.
func (c call) is(words signal.Vocabulary) bool {
	return words.Has(c.name) || c.receiver.Node != 0 && words.HasQualified(c.receiver.Name(), c.name)
}
