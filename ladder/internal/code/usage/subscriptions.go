package usage

import (
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// subscription follows a message from the functions that take it or, where the code polls, from the consumer.
func (r *reader) subscription(site *Site, from trace.Source) {
	f := r.newFollower(site.At, message)
	subscriber := f.start(from)
	handlers := from.Functions
	for _, class := range from.Types {
		for _, name := range r.outline(class.Home().File).Usage.Handlers {
			handlers = append(handlers, functionsAmong(class.Members(name))...)
		}
	}
	for _, handler := range handlers {
		if from.Declares || from.Scope.File == nil || !handler.Holds(from.Scope) {
			f.handle(handler, from)
		}
	}
	if len(f.seen) == 0 && subscriber.Node != 0 && !from.Declares {
		f.poll(subscriber)
		if found := f.run(); len(found.Fields)+len(found.Escapes) > 0 {
			site.Reads = found
		}
	} else if len(handlers) > 0 {
		site.Reads = f.run()
	}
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
			f.read(v, name, nil)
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
