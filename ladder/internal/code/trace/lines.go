package trace

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/stacks/signal"
)

// Fault is what is said of a place in Faults.
const Fault = "could not be followed, which is a bug in estate"

// Lines words each finding as a line, less the reads of variables and the calls on SDKs, which most code has.
func (f Findings) Lines() iter.Seq2[Place, string] {
	return func(yield func(Place, string) bool) {
		say := sayer(yield)
		f.sayRequests(say)
		f.sayResources(say)
		for _, at := range f.Faults {
			say(at, Fault)
		}
	}
}

// sayer yields the words that are not empty as one line, until yield has had enough.
func sayer(yield func(Place, string) bool) func(Place, ...string) {
	more := true
	return func(at Place, words ...string) {
		more = more && yield(at, strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " "))
	}
}

// ReachLines words which entry points lead to each request. One that rests on a guess ends in "?".
func (p *Program) ReachLines() iter.Seq2[Place, string] {
	return func(yield func(Place, string) bool) {
		reaches, from := p.Reaches(), map[Place][]string{}
		for _, reach := range reaches.Of {
			var entries []string
			for _, hit := range reach.Hits {
				if e := reaches.Entries[hit.Entry]; e.Kind != "" {
					entries = append(entries, strings.TrimSpace(cmp.Or(e.Method, string(e.Kind))+" "+e.Path+e.Name)+when(hit.Guess, "?"))
				}
			}
			slices.Sort(entries)
			entries = slices.Compact(entries)
			for _, line := range reach.Lines {
				from[line] = entries
			}
		}
		for _, call := range p.Findings.Calls {
			if entries := from[call.At]; entries != nil && !yield(call.At, "reach "+call.URL.String()+" from "+strings.Join(entries, ", ")) {
				return
			}
		}
	}
}

func (f Findings) sayRequests(say func(Place, ...string)) {
	for _, x := range f.Routes {
		say(x.At, "route", x.Method, x.Path.String())
		if mark := x.Deprecated; mark.At.File != "" {
			say(mark.At, "deprecated", x.Method, x.Path.String(), labelled("until", signal.Plain(mark.Sunset)))
		}
	}
	for _, x := range f.Gaps {
		if x.Side == graph.SideServes {
			say(x.At, "unread", string(x.Reason), x.Method, x.Text.String())
		}
	}
	for _, x := range f.Calls {
		say(x.At, "call"+when(x.Guess, "?"), x.Method, x.URL.String())
	}
	for _, x := range f.Proxies {
		rewrites := when(x.Rewrites, "as /"+strings.TrimPrefix(x.Replacement.String(), "/"))
		for _, edit := range x.Edits {
			rewrites = strings.TrimSpace(rewrites + " with " + edit.Name + "=" + edit.Value.String())
		}
		say(x.At, "proxy", x.Method, x.Prefix.String(), "to", x.Upstream.String(), rewrites)
	}
	for _, x := range f.RPCServers {
		say(x.At, "rpc-server", x.Service)
	}
	for _, x := range f.RPCCalls {
		say(x.At, "rpc", x.Service+"/"+x.Method, labelled("at", x.Address))
	}
	for _, x := range f.Operations {
		say(x.At, "graphql"+when(x.Served, "-server"), x.Type, x.Field)
	}
}

func (f Findings) sayResources(say func(Place, ...string)) {
	for _, x := range f.Messages {
		action := [...]string{"publish", "subscribe", "bind", "broadcast", "invoke"}[x.Action]
		if x.Waits {
			action = "request"
		}
		if !x.IsBlank() {
			say(x.At, action+when(x.Guess, "?"), x.Broker, when(x.Regexp, "like"), x.Topic.String(), labelled("exchange", x.Exchange),
				labelled("queue", x.Queue), labelled("group", x.Group), x.Method, x.Path.String())
		}
	}
	for _, x := range f.Stores {
		say(x.At, "store", x.Kind, x.Address.String(), labelled("port", x.Port), labelled("database", x.Database),
			labelled("resource", signal.Plain(x.Resource)))
	}
	for _, x := range f.Resources {
		say(x.At, "resource", x.Name, x.Kind, x.Project, labelled("in", signal.Plain(x.Parent)),
			labelled("uses", signal.Plain(strings.Join(x.Uses, ","))))
		for _, variable := range x.Env {
			say(variable.At, "variable", x.Name, variable.Name+"="+variable.Value.String())
		}
	}
	for _, x := range f.Reads {
		if x.Link {
			say(x.At, "link", x.Part.Name)
		}
	}
	for _, x := range f.Listens {
		say(x.At, "listen", x.Address.String())
	}
	for _, x := range f.Names {
		say(x.At, "name", x.Name)
	}
	for _, x := range f.Serves {
		say(x.At, "serves", x.File)
	}
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func labelled(label string, value signal.Text) string {
	return when(len(value) > 0, label+" "+value.String())
}
