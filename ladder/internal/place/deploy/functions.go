package deploy

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// Function is code that a platform runs.
type Function struct {
	Scope          Scope
	Name, Workload string
	// Folder is as written, less what is not known of it. It starts from File's folder, or from one above.
	Folder, Handler string
	// Feeds set it off, and Outputs take its result.
	Feeds, Outputs []Feed
	File           string
	Line           int
}

// Feed is a signal.Feed with the deployment's values filled in.
type Feed struct {
	Scope       Scope
	Broker      string
	From, Group signal.Text
	To          string
	Into        signal.Sink
	Method      string
	Filter      []signal.Condition
	File        string
	Line        int
}

// At is the evidence of the feed.
func (f Feed) At() string { return Cite(f.File, f.Line) }

// Alias is another name for a topic, queue or function.
type Alias struct {
	Name, Value string
	Local       bool
}

// addFunctions puts the functions of a file, and the feeds and aliases around them, into the plan.
func (p *planner) addFunctions(d *signal.Deployment, file string, s site) {
	feed := func(from signal.Feed) Feed {
		return Feed{
			Scope: s.scope, Broker: from.Broker, From: s.values.fill(from.From), Group: s.values.fill(from.Group),
			To: s.values.fill(from.To).String(), Into: from.Into, Method: strings.ToUpper(s.values.name(from.Method)),
			Filter: from.Filter, File: file, Line: from.Line,
		}
	}
	for _, from := range d.Functions {
		made := Function{
			Scope: s.scope, Name: s.values.fill(from.Name).String(), Workload: s.values.name(from.Workload), File: file, Line: from.Line,
		}
		made.Folder, made.Handler = knownEnd(s.values.fill(from.Folder)), knownEnd(s.values.fill(from.Handler))
		for _, output := range from.Outputs {
			made.Outputs = append(made.Outputs, feed(output))
		}
		p.Functions = append(p.Functions, made)
	}
	for _, from := range d.Feeds {
		p.Feeds = append(p.Feeds, feed(from))
	}
	for _, from := range d.Aliases {
		if alias := (Alias{s.values.name(from.Name), s.values.name(from.Value), from.Local}); alias.Name != "" && alias.Value != "" {
			p.Aliases = append(p.Aliases, alias)
		}
	}
}

// knownEnd returns what follows the last unknown part of a path.
func knownEnd(text signal.Text) string {
	written := text.String()
	if end := strings.LastIndexByte(written, '}'); end >= 0 {
		return "./" + strings.TrimLeft(written[end+1:], "/")
	}
	return written
}

// stackValues gives the resources of a template that have no name one that no other template's have.
func stackValues(project string) values {
	return values{signal.StackName: {Setting: signal.Setting{Value: signal.Plain(strings.ReplaceAll(path.Clean(project), "/", "-"))}}}
}

// wireFunctions replaces each rule by its sources, and hands each function the feeds that lead to it.
func (p *planner) wireFunctions() {
	type named struct {
		scope Scope
		name  string
	}
	rules, functions := map[named][]Feed{}, map[named]*Function{}
	for _, feed := range p.Feeds {
		if feed.Into == signal.IntoRule {
			rules[named{feed.Scope, feed.To}] = append(rules[named{feed.Scope, feed.To}], feed)
		}
	}
	for i, function := range slices.Backward(p.Functions) {
		functions[named{function.Scope, function.Name}], functions[named{name: function.Name}] = &p.Functions[i], &p.Functions[i]
	}
	var rest []Feed
	for _, written := range p.Feeds {
		sources := []Feed{written}
		if known := rules[named{written.Scope, written.From.String()}]; written.Broker == signal.FromRule && known != nil {
			sources = known
		}
		for _, feed := range sources {
			feed.To, feed.Into = written.To, written.Into
			function := functions[named{feed.Scope, feed.To}]
			if function == nil {
				function = functions[named{name: feed.To}]
			}
			if feed.Into == signal.IntoFunction && function != nil {
				function.Feeds = append(function.Feeds, feed)
			} else if feed.Into != signal.IntoRule {
				rest = append(rest, feed)
			}
		}
	}
	p.Feeds = rest
}
