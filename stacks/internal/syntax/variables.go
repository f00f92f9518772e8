package syntax

import (
	"estate/stacks/internal/lexer"
	"estate/stacks/signal"
)

type variable struct {
	name lexer.WordID
	// shadows is the variable that had the name before, counted from 1.
	shadows      int32
	scope, block int32
	value        ID
	// typ is the OpTyped node of its declaration.
	typ ID
	// bound says that other functions reach it by name, since they may run after any of its assignments.
	bound bool
	// isField says that it is a constructor's parameter and its type's field at once.
	isField bool
	// binding is its latest Binding, counted from 1.
	binding int32
}

// change is an assignment within a block, which may or may not have run once the block is left.
type change struct {
	variable int32
	old      ID
}

func (p *Parser) lookup(name lexer.WordID) *variable {
	if at := p.Words[name].Local; at != 0 {
		return &p.locals[at-1]
	}
	return nil
}

// forget drops the variables from index first on.
func (p *Parser) forget(first int) {
	for i := len(p.locals) - 1; i >= first; i-- {
		p.Words[p.locals[i].name].Local = p.locals[i].shadows
	}
	p.locals = p.locals[:first]
}

func (p *Parser) inFunction() bool { return p.Scopes[p.Scope].Kind >= signal.ScopeFunction }

func (p *Parser) inType() bool {
	kind := p.Scopes[p.Scope].Kind
	return kind == signal.ScopeType || kind == signal.ScopeExtension
}

// Owner returns the innermost type that is open, or the file.
func (p *Parser) Owner() int32 {
	scope := p.Scope
	for p.Scopes[scope].Kind >= signal.ScopeFunction {
		scope = p.Scopes[scope].Parent
	}
	return scope
}

// typed wraps value in its declared type.
func (p *Parser) typed(typ, value ID) ID {
	if typ == 0 || p.Words[p.Nodes[typ].Word].Roles&(lexer.Noise|lexer.Variable) != 0 {
		return value
	}
	if stub := p.stubWithin(typ); stub != 0 {
		return p.AddWith(Node{Op: signal.OpTyped, X: value, Hot: true}, Arg{Node: stub})
	}
	word := p.Nodes[typ].Word
	node := Node{
		Op: signal.OpTyped, Word: word, X: value, Peek: typ, Hot: p.IsHot(value) || p.Words[word].Sense&(hotSenses&^signal.SensePath) != 0,
	}
	if p.Words[word].Anchor != 0 {
		if made := p.rules.DeclaredType(typ); made != 0 {
			return p.AddWith(node, Arg{Node: made})
		}
	}
	return p.Add(node)
}

// stubWithin returns the RPC stub among a type's arguments, since a pool or holder of stubs is used as one.
func (p *Parser) stubWithin(typ ID) ID {
	for _, arg := range p.ArgsOf(p.Nodes[typ].Args) {
		inner := p.stubWithin(arg.Node)
		if inner == 0 && p.Words[p.Nodes[arg.Node].Word].Anchor != 0 && p.Words[p.Nodes[typ].Word].Roles&lexer.Noise == 0 {
			inner = p.rules.DeclaredType(arg.Node)
		}
		if p.Words[p.Nodes[inner].Word].Text == signal.HandleRPC {
			return inner
		}
	}
	return 0
}

// declare makes a variable in the open scope.
func (p *Parser) declare(name lexer.WordID, typ, value ID) {
	p.nameFunction(value, name)
	bound := !p.inFunction() || value == 0 || p.Nodes[value].Op == signal.OpScope
	if value == 0 && typ != 0 {
		// Where a type is enough to make an object, this is one's making.
		if p.Language.Structural && p.inFunction() {
			p.Nodes[typ].IsType = false
		}
		value = p.Add(Node{Op: signal.OpHole, Word: name})
	}
	v := variable{name: name, shadows: p.Words[name].Local, scope: p.Scope, block: p.block, typ: typ, value: p.typed(typ, value), bound: bound}
	if v.bound {
		p.Bind(p.Scope, name, v.value)
		v.binding = int32(len(p.Bindings))
	}
	p.locals = append(p.locals, v)
	p.Words[name].Local = int32(len(p.locals))
}

// Bind gives a name in scope a value.
func (p *Parser) Bind(scope int32, name lexer.WordID, value ID) {
	p.nameFunction(value, name)
	p.Bindings = append(p.Bindings, Binding{Scope: scope, Name: name, Node: value, In: p.Scope})
}

// ChangeFields lets the fields that this function has just given a local's object see a change to that object.
func (p *Parser) ChangeFields(local, changed ID) {
	if p.Nodes[local].Op != OpLocal || !p.inFunction() {
		return
	}
	for i := len(p.Bindings) - 1; i >= 0 && p.Bindings[i].In == p.Scope; i-- {
		b := &p.Bindings[i]
		given := p.Nodes[b.Node]
		if given.Op == signal.OpTyped {
			given = p.Nodes[given.X]
		}
		if b.On == 0 && given.Op == OpLocal && given.Word == p.Nodes[local].Word {
			b.Node = changed
		}
	}
}

// nameFunction gives a function or type without a name that of what it is assigned to.
func (p *Parser) nameFunction(value ID, name lexer.WordID) {
	if node := &p.Nodes[value]; node.Op == signal.OpScope && p.Scopes[node.X].Name == 0 {
		p.Scopes[node.X].Name = name
	}
}

// Reference returns a use of the name at the offset.
func (p *Parser) Reference(name lexer.WordID, at int32) ID {
	hot := p.hotName(name)
	v := p.lookup(name)
	if v == nil {
		return p.Add(Node{Op: signal.OpName, Word: name, X: p.Scope, At: at, Hot: hot})
	}
	hot = hot || p.IsHot(v.value)
	seen, steps := p.behind(v.value)
	if steps > longestChain {
		v.value = seen
	}
	value := v.value
	settled := v.scope == p.Scope && !p.inType() && p.Nodes[seen].Op != signal.OpHole
	if v.bound && !settled && !isImported(&p.Tree, seen) {
		value = p.Add(Node{Op: signal.OpName, Word: name, X: p.Scope, At: at, Hot: hot})
	}
	return p.Add(Node{Op: OpLocal, Word: name, X: value, Peek: v.value, At: at, Hot: hot})
}

// IsImported says whether the file has the name from another.
func (p *Parser) IsImported(name lexer.WordID) bool {
	v := p.lookup(name)
	return v != nil && isImported(&p.Tree, p.Seen(v.value))
}

func isImported(t *Tree, id ID) bool {
	node := &t.Nodes[id]
	return node.Op == signal.OpModule || node.Op == signal.OpMember && t.Nodes[t.Seen(node.X)].Op == signal.OpModule
}

// Assign records that target, a variable or a field, now holds value.
func (p *Parser) Assign(target, value ID) {
	node := p.Nodes[target]
	if node.Op == signal.OpIndex {
		key, ok := p.Literal(p.ArgsOf(node.Args)[0].Node)
		if !ok {
			p.assignItem(node, value)
			return
		}
		node.Op, node.Word = signal.OpMember, p.Intern(key)
	}
	switch node.Op {
	case OpLocal, signal.OpName:
		p.assignName(node.Word, value)
	case signal.OpMember:
		p.assignField(node.X, Arg{node.Word, value, node.At})
	default:
	}
}

// assignItem notes `table[key] = value` where a local table's key is not written out.
func (p *Parser) assignItem(index Node, value ID) {
	if table := p.Nodes[index.X]; table.Op == OpLocal && p.inFunction() && p.lookup(table.Word) != nil &&
		p.lookup(table.Word).scope == p.Scope {
		with := Node{Op: signal.OpWith, X: index.X, Hot: p.IsHot(index.X)}
		key := Arg{
			Name: p.Intern(signal.AnyKey), Node: p.AddWith(Node{Op: signal.OpList}, p.ArgsOf(index.Args)[0], Arg{Node: value}), At: index.At,
		}
		with.Args = p.store([]Arg{key})
		p.assignName(table.Word, p.Add(with))
	}
}

func (p *Parser) assignField(object ID, field Arg) {
	name, value := field.Name, field.Node
	if p.Nodes[p.Seen(object)].Op == signal.OpSelf {
		p.Bind(p.Owner(), name, value)
		return
	}
	p.nameFunction(value, name)
	p.Bindings = append(p.Bindings, Binding{Scope: p.Scope, Name: name, Node: value, On: object, In: p.Scope})
	if p.Nodes[object].Op == OpLocal {
		p.assignName(p.Nodes[object].Word, p.AddWith(Node{Op: signal.OpWith, X: object, Hot: p.IsHot(object)}, field))
	}
}

func (p *Parser) assignName(name lexer.WordID, value ID) {
	v := p.lookup(name)
	language := p.Language
	switch {
	case v == nil && p.inFunction() && !language.ImplicitLocals:
		p.Bind(p.Owner(), name, value)
	case v == nil, language.ImplicitLocals && v.scope != p.Scope && !p.closesOver(v):
		p.declare(name, 0, value)
	default:
		p.reassign(v, value)
	}
}

// closesOver says whether the open scope is a block that shares the variable with the function around it.
func (p *Parser) closesOver(v *variable) bool {
	return p.Scopes[p.Scope].Name == 0 && p.Scopes[v.scope].Kind >= signal.ScopeFunction || v.block < 0
}

func (p *Parser) reassign(v *variable, value ID) {
	p.nameFunction(value, v.name)
	value = p.typed(v.typ, value)
	certain := v.scope == p.Scope && v.block >= p.block
	switch {
	case v.bound && certain && v.binding != 0:
		p.Bindings[v.binding-1].Node = value
	case v.isField:
		p.Bind(p.Owner(), v.name, value)
	case v.bound:
		p.Bind(v.scope, v.name, value)
	}
	if v.bound && v.scope != p.Scope {
		return
	}
	if !certain {
		p.changes = append(p.changes, change{p.Words[v.name].Local - 1, v.value})
	}
	v.value = value
}

// blockMark is the state to return to when a block is left.
type blockMark struct{ locals, changes int }

func (p *Parser) openBlock() blockMark {
	p.block++
	return blockMark{len(p.locals), len(p.changes)}
}

// closeBlock makes each variable assigned in the block hold either its new value or its old.
// Those declared in it stay known, as in languages without block scope, unless they hide another.
func (p *Parser) closeBlock(mark blockMark) {
	p.block--
	for i, c := range p.changes[mark.changes:] {
		first := int(c.variable) < len(p.locals)
		for _, earlier := range p.changes[mark.changes:][max(0, i-16):i] {
			first = first && earlier.variable != c.variable
		}
		if first {
			v := &p.locals[c.variable]
			v.value = p.Combine(signal.OpEither, v.value, c.old)
		}
	}
	p.changes = p.changes[:mark.changes]
	for i := len(p.locals) - 1; i >= mark.locals; i-- {
		v := &p.locals[i]
		if v.block <= p.block {
			continue
		}
		v.block = p.block
		if v.shadows != 0 && p.Words[v.name].Local == int32(i+1) && p.locals[v.shadows-1].block <= p.block && !p.Language.ImplicitLocals {
			p.Words[v.name].Local = v.shadows
		}
	}
}

// scopeMark is the state to return to when a scope is left.
type scopeMark struct {
	blockMark
	outer int32
}

func (p *Parser) openScope(kind signal.ScopeKind, name lexer.WordID, at int32) scopeMark {
	mark := scopeMark{p.openBlock(), p.Scope}
	p.Scopes = append(p.Scopes, Scope{
		Kind: kind, Name: name, Parent: p.Scope, At: at, Settings: signal.Span{First: int32(len(p.Settings))}, Nodes: signal.Span{
			First: int32(len(p.Nodes)),
		},
	})
	p.Scope = int32(len(p.Scopes) - 1)
	return mark
}

// closeScope returns the node that stands for the scope.
func (p *Parser) closeScope(mark scopeMark) ID {
	scope := &p.Scopes[p.Scope]
	scope.Settings.Count = int32(len(p.Settings)) - scope.Settings.First
	scope.Nodes.Count, scope.End = int32(len(p.Nodes))-scope.Nodes.First, p.lastOffset()
	id := p.ScopeNode(p.Scope)
	p.forget(mark.locals)
	p.closeBlock(mark.blockMark)
	p.Scope = mark.outer
	return id
}

// ScopeNode returns a node that stands for a function or type.
func (p *Parser) ScopeNode(scope int32) ID {
	return p.Add(Node{Op: signal.OpScope, X: scope, At: p.Scopes[scope].At})
}

// lastOffset returns where the last token that was read stands. The end of an indented block has no place of its own.
func (p *Parser) lastOffset() int32 {
	at := max(p.at-1, 0)
	for p.Language.Indented && at > 0 && p.Tokens[at].Kind == lexer.Close {
		at--
	}
	return p.tokenAt(at).Start
}

// IsImport says whether a value is a module or one of its names.
func (t *Tree) IsImport(id ID) bool { return isImported(t, t.Seen(id)) }
