package usage

import (
	"slices"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// start returns the call at which a finding was made, within the calls of the wrappers that led there.
func (f *follower) start(from trace.Source) given {
	site := given{Expr: from.Site}
	if result := from.Slot("result"); result.Node != 0 {
		site.Expr = result
	}
	chain := append(f.intoLibrary(from), from.Chain...)
	for _, wrapper := range chain {
		site.frame = f.pushed(site.frame, wrapper.Function, wrapper.Site, false)
	}
	f.chain = len(chain)
	return site
}

// intoLibrary returns the call by which the service's own line enters a library, where the address did not depend on that call.
func (f *follower) intoLibrary(from trace.Source) []trace.Frame {
	file := f.fileAt(f.at.File)
	isOwnLine := func(frame trace.Frame) bool { return frame.Site.File == file && int(frame.Site.At().Line) == f.at.Line }
	if from.Site.File == nil || !from.Site.File.IsLent() || file == nil || slices.ContainsFunc(from.Chain, isOwnLine) {
		return nil
	}
	var found []trace.Frame
	for _, site := range file.Sites {
		if int(site.Line) != f.at.Line {
			continue
		}
		e := trace.Expr{File: file, Node: site.Node}
		for _, target := range f.targetsOf(callAt(e), nil) {
			// Of several calls on the line, the last to be made sends.
			if target.Class == nil && target.Function.File.IsLent() && !target.Function.At().Abstract {
				found = []trace.Frame{{Function: target.Function, Site: e}}
			}
		}
	}
	return found
}

// wrappers returns the calls by which a sender was reached, the innermost first.
// Those that only gave it an address or a client are left out.
func (f *follower) wrappers(sender given) (calls []given) {
	for at, wrapper := sender.Expr, sender.frame; wrapper != nil && at.Node != 0; wrapper = wrapper.outer {
		isOwnLine := wrapper.Site.File.Path() == f.at.File && int(wrapper.Site.At().Line) == f.at.Line
		holds := wrapper.Function.Holds(at.File.ScopeAt(f.lineOf(at)))
		if wrapper.Function.At().Kind == signal.ScopeFunction && wrapper.Site.At().Op == signal.OpCall && (holds || isOwnLine) {
			at, calls = wrapper.Site, append(calls, given{wrapper.Site, wrapper.outer})
		}
	}
	return calls
}

// resume takes up a result that was lost within a wrapper, at the call of that wrapper.
func (f *follower) resume(sender given) {
	for _, wrapper := range f.wrappers(sender) {
		if !f.root.hasSureRead() && !f.visits.reached(wrapper.Expr) {
			f.source = max(f.source, unknownResponse)
			f.result(wrapper, true)
			f.run()
		}
	}
}

// resume looks in the calls of the wrappers for a body or a query that was not found where it is sent.
func (q *request) resume(sender given) {
	for _, wrapper := range q.wrappers(sender) {
		lacks := len(q.query.fields) == 0 && !q.hasBody() || len(q.body.fields) == 0 && q.hasBody()
		if lacks && q.takesOptions(wrapper) {
			clear(q.walked)
			q.body.found = false
			q.sendsBy(wrapper, 0)
			q.body.found = q.body.found || q.body.open
		}
	}
	for wrapper := sender.frame; wrapper != nil && len(q.query.fields) == 0; wrapper = wrapper.outer {
		q.queryBeside(wrapper)
	}
}

// queryBeside reads what a wrapper is given for a parameter that is named as a query is, and that follows one for the address.
func (q *request) queryBeside(wrapper *frame) {
	file, afterAddress := wrapper.Function.File, false
	for _, param := range file.ArgsOf(wrapper.Function.At().Params) {
		name, o := file.Strings[param.Name], q.outline(file)
		if node := o.params[scopedName{wrapper.Function.ID, name}]; afterAddress && node != 0 && o.Usage.QueryKeys.Has(name) {
			q.queryFrom(given{trace.Expr{File: file, Node: node}, wrapper})
		}
		afterAddress = afterAddress || o.Usage.AddressKeys.Has(name)
	}
}

// takesOptions says whether a call is made as one of a client is: it is named for a verb, or given a body or query by name.
func (q *request) takesOptions(wrapper given) bool {
	c, words := callAt(wrapper.Expr), &q.outline(wrapper.File).Usage
	isPart := func(arg signal.Arg) bool {
		return words.BodyKeys.Has(c.File.Strings[arg.Name]) || words.QueryKeys.Has(c.File.Strings[arg.Name])
	}
	return signal.Verb(signal.LastWord(c.name)) != "" || slices.ContainsFunc(c.args(), func(arg signal.Arg) bool {
		return isPart(arg) ||
			c.File.Nodes[arg.Node].Op == signal.OpObject && slices.ContainsFunc(c.File.ArgsOf(c.File.Nodes[arg.Node].Args), isPart)
	})
}
