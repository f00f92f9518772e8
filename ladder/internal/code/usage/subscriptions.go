package usage

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// subscription follows a message from the functions that take it or, where the code polls, from the consumer.
func (r *reader) subscription(site *Site, from trace.Source) {
	f := r.newFollower(site.At, message)
	subscriber := f.start(from)
	handlers := from.Functions
	for _, class := range from.Types {
		handlers = append(handlers, r.handlersOf(class)...)
	}
	// The function that subscribes is no handler.
	handlers = slices.DeleteFunc(handlers, func(handler trace.Scope) bool {
		return !from.Declares && from.Scope.File != nil && handler.Holds(from.Scope)
	})
	for _, handler := range handlers {
		f.handle(handler, from)
	}
	if len(f.visits.seen) == 0 && !from.Declares && !r.mayPoll(from.Scope) {
		f.root.escape.note(f.at, true)
		site.Reads = f.reads()
		return
	}
	if len(f.visits.seen) == 0 && subscriber.Node != 0 && !from.Declares {
		f.poll(subscriber)
		for _, handler := range r.adaptedIn(subscriber.File) {
			f.handle(handler, from)
		}
	}
	f.run()
	if f.resume(subscriber); !f.root.hasSureRead() && from.Scope.File != nil && len(handlers) == 0 {
		f.pollsIn(from.Scope.File)
	}
	// A handler that takes nothing needs nothing. Any other was not followed.
	if f.isEmpty() && (len(f.visits.seen) > 0 || len(handlers) == 0) {
		f.root.escape.note(f.at, true)
	}
	site.Reads = f.reads()
}

// mostPolls bounds the subscriptions with no handler that are followed in one function, since each follows all uses of their consumer.
// The messages of the rest may be read whole.
const mostPolls = 32

func (r *reader) mayPoll(in trace.Scope) bool {
	if r.polls == nil {
		r.polls = map[trace.Scope]int{}
	}
	r.polls[in]++
	return r.polls[in] <= mostPolls
}

// handlersOf returns the methods by which a library gives messages to an object of a class.
func (r *reader) handlersOf(class *trace.Class) (handlers []trace.Scope) {
	for _, name := range r.outline(class.Home().File).Usage.Handlers {
		handlers = append(handlers, functionsAmong(class.Members(name))...)
	}
	return handlers
}

// adaptedIn returns the handlers that a file registers apart from its subscription. Where it has several, any may be another's.
func (r *reader) adaptedIn(file *trace.File) (handlers []trace.Scope) {
	for _, site := range file.Sites {
		c := callAt(trace.Expr{File: file, Node: site.Node})
		if !c.is(r.outline(file).Usage.Adapts) {
			continue
		}
		for _, class := range r.program.ClassesOf(c.arg(0)) {
			handlers = append(handlers, r.handlersOf(class)...)
			for _, name := range r.keysOf(c.arg(1), nil) {
				handlers = append(handlers, functionsAmong(class.Members(name))...)
			}
		}
	}
	if len(handlers) > 1 {
		return nil
	}
	return handlers
}

// handle starts a flow at each parameter of a handler that may hold the message.
func (f *follower) handle(handler trace.Scope, from trace.Source) {
	file, o := handler.File, f.outline(handler.File)
	byName := from.Slot("gives").Node != 0
	for _, param := range file.ArgsOf(handler.At().Params) {
		name := file.Strings[param.Name]
		v := visit{Expr: trace.Expr{File: file, Node: o.params[scopedName{handler.ID, name}]}, flow: flow{part: f.root, sealed: true}}
		switch model := f.models.Parameter(handler, name); {
		case byName:
			f.root.child(name).read.note(f.place(v.Expr), false)
			v.sealed = false
			f.read(v, name)
		case model != nil && model.Class != nil && !o.Assigned:
			f.add(f.decoded(v, model))
		case !o.Usage.Skips.Has(name):
			v.sealed = !o.Usage.Body.Has(name)
			f.add(v)
		}
	}
}

// poll starts a flow at a consumer, whose methods then give its records.
func (f *follower) poll(subscriber given) {
	if f.result(subscriber, true); subscriber.At().Op != signal.OpCall {
		return
	}
	if consumer := callAt(subscriber.Expr).receiver; bare(consumer).At().Op != signal.OpModule && consumer.Node != 0 {
		f.storeIn(visit{subscriber.Expr, flow{part: f.root, sealed: true}, subscriber.frame}, consumer)
	}
}

// pollsIn starts a flow at each call of a file that waits for a message. Where it has several subscriptions, that may be another's.
func (f *follower) pollsIn(file *trace.File) {
	lines := map[int32]bool{}
	for _, fact := range file.Facts {
		if fact.Kind == signal.FactSubscribe {
			lines[fact.Line] = true
		}
	}
	for _, site := range file.Sites {
		if e := (trace.Expr{File: file, Node: site.Node}); callAt(e).is(f.outline(file).Usage.Polls) {
			v := visit{Expr: e, flow: flow{part: f.root, sealed: true, maybe: len(lines) > 1}}
			f.add(v)
			f.callBack(v, callAt(e), false)
		}
	}
	f.run()
}
