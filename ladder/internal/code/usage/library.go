package usage

import (
	"slices"
	"strings"

	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// libraryMethod follows a flow through a method that the service does not declare. Most give the same data in another form.
func (f *follower) libraryMethod(v visit, c call) {
	o := f.outline(c.File)
	words := &o.Usage
	field, isGetter := gotten(c.name)
	switch {
	case words.Equals.Has(c.name):
		f.compared(v, c.arg(0), c.Expr)
	case words.Ignores.Has(c.name), words.Measures.Has(c.name), v.sealed && v.held == nil && words.Envelope.Has(c.name):
	case words.Hands.Has(c.name) && !f.hasCallbacks(c):
		f.escape(v)
	case words.Opens.Has(c.name) && f.hasCallbacks(c):
		f.opened(v, c)
	case words.Pipes.Has(c.name):
		f.pipe(v, c, 0)
	case words.Fills.Has(c.name) && len(c.args()) > 0 && f.fill(v, c, c.arg(len(c.args())-1)):
	case words.Gets.Has(c.name) && c.arg(0).Node != 0 && f.decodedBy(v, c) == nil && !f.isTimeout(v, c):
		f.lookUp(v, c, 0)
	case words.Values.Has(c.name) && len(c.args()) == 0:
		f.add(f.values(v.at(c.Expr)))
	case words.Entries.Has(c.name) && len(c.args()) == 0:
		f.wrap(f.values(v.at(c.Expr)), holder{kind: inPlace, name: "1"})
	case isGetter && len(c.args()) == 0 && v.held != nil && !words.Body.Has(c.name) && !words.Same.Has(c.name) && !o.Calls.Item.Has(c.name):
		if v.held.kind == behind {
			f.read(v.unwrapped().at(c.Expr), field)
		}
	case isGetter && len(c.args()) == 0 && v.held == nil && v.model == nil && (!v.sealed || f.source == unknownResponse) &&
		!words.Body.Has(c.name) && !words.Same.Has(c.name) && !o.Calls.Same.Has(c.name) && !o.Calls.Item.Has(c.name):
		// It is of a type that a tool generates as the service is built.
		f.read(v.at(c.Expr), words.WithoutSuffix(field))
	default:
		f.passThrough(v, c)
	}
}

// isTimeout tells the wait for a future from a look-up.
func (f *follower) isTimeout(v visit, c call) bool {
	return (v.sealed || v.model != nil && v.model.Keyed == nil) && f.keysOf(c.arg(0), v.frame) == nil
}

func (f *follower) passThrough(v visit, c call) {
	o := f.outline(c.File)
	words := &o.Usage
	// With an argument, as in json(payload), such a word still builds the request.
	builds := words.BodyCalls.Has(c.name) && len(c.args()) > 0
	if v.held == nil && v.sealed && !builds &&
		(words.Body.Has(c.name) || words.Decodes.Has(c.name) || f.source >= message && words.Payload.Has(c.name)) {
		v.sealed = false
	}
	v = f.decoded(v.at(c.Expr), f.decodedBy(v, c))
	if o.Calls.Item.Has(c.name) {
		v = v.item()
	}
	maps := o.Calls.Maps.Has(c.name) || words.Maps.Has(c.name)
	if !f.callBack(v, c, maps) || !maps {
		f.add(v)
	}
}

// lookUp follows a flow through a call whose arguments, from a place on, are keys one within the other.
func (f *follower) lookUp(v visit, c call, first int) {
	words := &f.outline(c.File).Usage
	if !words.Digs.Has(c.name) {
		f.keyed(v, c.arg(first), c.Expr)
		return
	}
	v = v.at(c.Expr)
	for i := first; i < len(c.args()) && (first == 0 || i == first); i++ {
		keys := f.keysOf(c.arg(i), v.frame)
		if len(keys) != 1 {
			f.claim(v)
			f.escape(v)
			return
		}
		for key := range strings.FieldsFuncSeq(keys[0], func(r rune) bool { return strings.ContainsRune("./[]$", r) }) {
			var ok bool
			if v, ok = f.under(v, key); !ok {
				return
			}
		}
	}
	f.add(v)
}

// libraryArgument follows a flow that is given to a function which the service does not declare.
func (f *follower) libraryArgument(v visit, c call, name string, place int) {
	o := f.outline(c.File)
	words, calls := &o.Usage, &o.Calls
	isLast := place == len(c.args())-1
	switch {
	case c.is(words.Equals):
		if len(c.args()) > 1 && place < 2 && c.arg(1-place).At().Op != signal.OpHole {
			f.compared(v, c.arg(1-place), c.Expr)
		}
		f.compared(v, c.receiver, c.Expr)
	case c.is(words.Ignores), c.is(words.Measures), isLast && slices.Contains(f.fillers, c.Expr):
	case v.held != nil && f.calledBack(v, c):
	case (c.is(words.Renders) || c.is(words.Shows)) && f.render(v, c, name, place):
	case c.is(words.Fills) && !isLast && f.fill(v, c, c.arg(len(c.args())-1)):
	case c.is(words.Picks) && place == 0 && len(c.args()) > 1:
		f.lookUp(f.settled(v), c, 1)
	case c.is(words.Keeps) && place == 0 && f.kept(v, c):
	case c.is(words.Opens) && place == 0 && f.hasCallbacks(c):
		f.opened(v, c)
	case c.is(words.Values):
		f.add(f.values(v.at(c.Expr)))
	case c.is(words.Entries):
		f.wrap(f.values(v.at(c.Expr)), holder{kind: inPlace, name: "1"})
	case c.is(words.Assigns):
		if f.add(v.at(c.Expr)); place > 0 {
			f.storeIn(v, c.arg(0))
		}
	case o.takes[c.Node] != nil && !words.Typed && v.held == nil:
		f.checked(v, c)
	case c.is(words.Decodes), c.is(words.Passes), c.is(calls.Passes), c.is(calls.Lists), c.is(calls.Otherwise), c.is(calls.Builds):
		f.passed(v, c, name)
	case place == 0 && f.hasCallbacks(c):
		f.passThrough(v, c)
	case c.receiver.Node != 0 && f.put(v, c, place):
	default:
		f.handOn(v, c, name)
	}
}

// kept follows the fields that a call picks from a flow, and says whether they are known.
func (f *follower) kept(v visit, c call) bool {
	var keys []string
	for place := 1; place < len(c.args()); place++ {
		more := f.keysOf(c.arg(place), v.frame)
		if keys = append(keys, more...); more == nil {
			return false
		}
	}
	for _, key := range keys {
		if next, ok := f.under(v.at(c.Expr), key); ok {
			f.claim(next)
			f.wrap(next, holder{name: key})
		}
	}
	return keys != nil
}

// opened gives a flow to a block as its object.
func (f *follower) opened(v visit, c call) {
	f.add(v.at(c.Expr))
	v = f.settled(v)
	for _, block := range f.callbacks(c, v.frame) {
		inside, ok := f.entered(v, block, c.Expr, false)
		for _, node := range f.selfNodes(outermostFunction(block)) {
			e := trace.Expr{File: block.File, Node: node}
			if !ok || !block.Holds(trace.Scope{File: e.File, ID: e.At().X}) {
				continue
			}
			if e.At().Op != signal.OpName {
				f.add(inside.at(e))
			} else if f.hasMember(v, e.Name()) && !isLocal(e) {
				f.access(inside.at(e), e, e.Name())
			}
		}
	}
}

// passed follows a flow through a function that gives its argument back in another form.
func (f *follower) passed(v visit, c call, name string) {
	words := &f.outline(c.File).Usage
	v.sealed = v.sealed && (v.held != nil || !c.is(words.Decodes))
	if v = f.decoded(v.at(c.Expr), f.decodedBy(v, c)); name != "" && !words.Typed && !c.is(words.Decodes) {
		f.wrap(v, holder{name: name})
	} else if field := words.Holds[c.name]; field != "" {
		f.wrap(v, holder{name: field})
	} else {
		f.add(v)
	}
}

// handOn lets a flow escape into a function of which nothing is known. Its result may still be the same data.
func (f *follower) handOn(v visit, c call, name string) {
	model := f.decodedBy(v, c)
	isUsed := len(f.usersOf(c.Expr)) > 0
	switch {
	case v.sealed && v.held == nil && (isUsed || f.hasCallbacks(c)), model != nil && isUsed:
		f.passThrough(v, c)
	case name != "" && (c.At().New || c.name < "a"):
		f.escape(v.at(c.Expr))
		f.wrap(v.at(c.Expr), holder{name: name})
	default:
		if f.escape(v.at(c.Expr)); len(c.args()) == 1 && (v.part == f.root || v.model != nil && !v.model.Plain || v.held != nil) {
			f.add(v.at(c.Expr).doubted())
		}
	}
}

// put follows a flow into the list, table or builder that a call adds it to, and says whether the call is such.
func (f *follower) put(v visit, c call, place int) bool {
	o := f.outline(c.File)
	field, isSetter := afterPrefix(c.name, "set", "Set", "with")
	ok := true
	switch {
	case place == 1 && (o.Calls.Puts.Has(c.name) || o.Usage.Puts.Has(c.name)):
		if keys := f.keysOf(c.arg(0), v.frame); len(keys) == 1 {
			v, ok = f.wrapped(v, holder{name: keys[0]})
		}
	case o.Calls.Adds.Has(c.name), o.Calls.Merges.Has(c.name), o.Usage.Adds.Has(c.name):
		v = v.item()
	case len(c.args()) == 1 && o.Getters && f.models.Member(f.models.Of(c.receiver, nil), field) != nil:
		v, ok = f.wrapped(v, holder{name: field, class: f.models.Of(c.receiver, nil).Class})
	case len(c.args()) == 1 && o.Getters && isSetter:
		f.escape(v.at(c.Expr))
		return true
	default:
		return false
	}
	if ok && !f.isSpent(v) {
		f.add(v.at(c.Expr))
		f.storeIn(v, c.receiver)
	}
	return true
}

// checked follows a part through a schema, which fails without the fields that it requires.
func (f *follower) checked(v visit, c call) {
	schema := c.With(c.File.Named(f.outline(c.File).takes[c.Node].Slots, "type"))
	v.sealed = false
	if model := f.models.Schema(schema); model != nil && model.Class != nil && !f.outline(c.File).Assigned {
		v = f.decoded(v, model)
	} else {
		f.required(v.part, model, v, nil)
	}
	f.add(v.at(c.Expr))
	if field := f.outline(c.File).Usage.Holds[c.name]; field != "" {
		f.wrap(v.at(c.Expr), holder{name: field})
	}
}

// fill follows a part into the variable that a call decodes it to, and says whether it is one.
func (f *follower) fill(v visit, c call, target trace.Expr) bool {
	if op := bare(target).At().Op; target.Node == 0 || op == signal.OpText || op == signal.OpScope {
		return false
	}
	if v.held == nil {
		v.sealed, v.model = false, nil
		v = f.decoded(v.at(c.Expr), f.models.Of(target, v.frame.list()))
	}
	f.fillers = append(f.fillers, c.Expr)
	f.storeIn(v, target)
	return true
}

// decodedBy returns the model that a call names for its result, or nil.
func (f *follower) decodedBy(v visit, c call) *shape.Model {
	holdsText := v.model != nil && v.model.Plain && c.is(f.outline(c.File).Usage.Decodes)
	if v.held != nil || v.model != nil && !holdsText || f.outline(c.File).Assigned {
		return nil
	}
	return f.models.Asked(c.Expr, v.frame.list())
}
