package vault

import (
	"fmt"
	"slices"
	"strings"

	"estate/internal/base/escape"
	"estate/internal/base/yamledit"
	"estate/internal/repo/stamp"
	"estate/ladder/graph"
)

const warning = "> [!warning] Generated file\n> `estate vault` writes this note. Write your own in another folder, and link to this one."

// note is a Markdown file being put together.
type note struct{ front, body strings.Builder }

func newNote(kind, title string) *note {
	n := &note{}
	n.text("type", kind)
	n.body.WriteString("# " + escape.Markdown(title) + "\n")
	return n
}

func (n *note) property(key string, value yamledit.Value) {
	n.front.WriteString(yamledit.Format(yamledit.Field{Key: key, Value: value}))
}

func (n *note) text(key, value string) {
	if value != "" {
		n.property(key, yamledit.Text(escape.Terminal(value)))
	}
}

func (n *note) paragraph(markdown string) {
	if markdown != "" {
		n.body.WriteString("\n" + markdown + "\n")
	}
}

func section[T any](n *note, heading string, items []T, line func(T) string) {
	if len(items) > 0 {
		n.body.WriteString("\n## " + heading + "\n\n")
	}
	for _, item := range items {
		n.body.WriteString("- " + line(item) + "\n")
	}
}

func (n *note) stamped() stamp.File {
	return stamp.File{Source: "map", Front: n.front.String(), Body: warning + "\n\n" + n.body.String()}
}

// notes gives all the generated notes but the index, by file.
func (p *plan) notes() map[string]stamp.File {
	notes := map[string]stamp.File{}
	for _, s := range p.Services {
		notes[p.serviceFiles[s.Name]] = p.serviceNote(s).stamped()
		for _, e := range s.Endpoints {
			if file, ok := p.endpointFiles[endpointTitle(s.Name, e)]; ok {
				notes[file] = p.endpointNote(s, e).stamped()
			}
		}
	}
	for _, infra := range p.Infrastructure {
		notes[p.infraFiles[infra.Name]] = p.infraNote(infra).stamped()
	}
	return notes
}

// service links to a service, or only names one that the map lacks.
func (p *plan) service(name string) string {
	if file, ok := p.serviceFiles[name]; ok {
		return p.targets.link(file)
	}
	return escape.MarkdownCode(name)
}

func at(evidence ...string) string {
	if len(evidence) == 0 {
		return ""
	}
	return ", at " + escape.MarkdownCode(evidence[0])
}

func how(e graph.Edge) string {
	return escape.Markdown(fmt.Sprintf("via %s, by %s (%.2f)", e.Via, e.Rung, e.Confidence))
}

func (p *plan) serviceNote(s graph.Service) *note {
	n := newNote("service", s.Name)
	n.text("repo", s.Name)
	n.text("path", s.Path)
	n.text("stack", s.Stack)
	n.text("role", s.Kind)
	n.text("ship", string(s.Ship))
	n.property("endpoints", yamledit.Int(len(s.Endpoints)))
	n.property("has_deed", yamledit.Bool(s.HasDeed))
	n.paragraph(escape.Markdown(s.Summary))
	section(n, "Owners", s.Owners, escape.MarkdownCode)
	section(n, "Called by", p.inbound[s.Name], func(e graph.Edge) string { return p.service(e.From) + " " + how(e) + at(e.Evidence...) })
	section(n, "Calls", p.outbound[s.Name], func(e graph.Edge) string { return p.service(e.To) + " " + how(e) + at(e.Evidence...) })
	section(n, "Infrastructure", p.infraOf[s.Name], p.infraLine)
	section(n, "Endpoints", s.Endpoints, func(e graph.Endpoint) string {
		line := escape.MarkdownCode(e.Method+" "+e.Path) + at(e.Evidence...)
		if file, ok := p.endpointFiles[endpointTitle(s.Name, e)]; ok {
			line += ": " + p.targets.link(file)
		}
		return line
	})
	section(n, "Topics", s.Topics, func(t graph.Topic) string {
		return escape.Markdown(string(t.Role)) + " " + escape.MarkdownCode(t.Name) + at(t.Evidence...)
	})
	section(n, "Contracts", s.Contracts, escape.MarkdownCode)
	section(n, "Outside the estate", p.externalsOf[s.Name], func(e graph.External) string {
		return escape.MarkdownCode(e.Value) + at(e.Evidence...)
	})
	concepts := slices.DeleteFunc(slices.Clone(p.concepts), func(c Concept) bool { return !slices.Contains(c.Services, s.Name) })
	section(n, "Concepts", concepts, func(c Concept) string { return p.targets.link(p.conceptFiles[c.Name]) })
	section(n, "What the map may miss", s.CoverageNotes, escape.Markdown)
	return n
}

func (p *plan) infraLine(infra graph.Infra) string {
	line := p.targets.link(p.infraFiles[infra.Name]) + ", " + escape.Markdown(infra.Kind)
	if len(infra.Users) > 1 {
		line += fmt.Sprintf(", shared by %d services", len(infra.Users))
	}
	return line
}

func (p *plan) infraNote(infra graph.Infra) *note {
	n := newNote("infrastructure", infra.Name)
	n.text("kind", infra.Kind)
	n.text("technology", infra.Kind)
	n.property("shared", yamledit.Bool(len(infra.Users) > 1))
	n.property("used_by", yamledit.Texts(infra.Users))
	section(n, "Used by", infra.Users, func(user string) string {
		line := p.service(user)
		for _, u := range infra.Uses {
			if u.Service == user {
				line = strings.TrimSpace(line+" "+escape.MarkdownCode(u.Database)) + at(u.Evidence...)
			}
		}
		return line
	})
	return n
}

func (p *plan) endpointNote(s graph.Service, e graph.Endpoint) *note {
	title := endpointTitle(s.Name, e)
	seen := map[string]bool{}
	for _, u := range p.uses[title] {
		seen[u.edge.From] = true
	}
	n := newNote("endpoint", title)
	n.text("service", s.Name)
	n.text("method", e.Method)
	n.text("path", e.Path)
	n.property("consumers", yamledit.Int(len(seen)))
	n.paragraph("Served by " + p.service(s.Name) + at(e.Evidence...) + ".")
	if slices.ContainsFunc(p.uses[title], func(u use) bool { return p.byName[u.edge.From].Client }) {
		n.paragraph(
			"An installed app calls it, so the old shape must stay until that app's old versions are gone. `estate impact` gives the landing order.")
	}
	section(n, "Called by", p.uses[title], func(u use) string {
		line := p.service(u.edge.From) + " " + how(*u.edge)
		for _, gateway := range u.call.Through {
			line += ", through " + p.service(gateway)
		}
		return line + at(u.call.Evidence)
	})
	maybe := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(p.unread[s.Name]))), func(name string) bool { return seen[name] })
	section(n, "May call it, by a path that could not be read", maybe, p.service)
	return n
}

// indexNote is the only note that holds a time.
func (p *plan) indexNote(updated string) stamp.File {
	n := newNote("index", "The estate")
	n.text(updatedKey, updated)
	for _, group := range []struct {
		heading string
		ship    graph.Ship
	}{{"Services", graph.ShipService}, {"Installed apps", graph.ShipClient}, {"Libraries",
		graph.ShipLibrary}, {"Legacy systems", graph.ShipLegacy}} {
		services := slices.DeleteFunc(slices.Clone(p.Services), func(s graph.Service) bool { return s.Ship != group.ship })
		section(n, group.heading, services, func(s graph.Service) string { return p.service(s.Name) })
	}
	section(n, "Infrastructure", p.Infrastructure, p.infraLine)
	section(n, "Needs confirming", p.Questions, func(q graph.Question) string {
		candidates := make([]string, len(q.Candidates))
		for i, name := range q.Candidates {
			candidates[i] = p.service(name)
		}
		return p.service(q.From) + " uses " + escape.MarkdownCode(q.Value) + at(q.Evidence...) + ": " + strings.Join(candidates, " or ")
	})
	return n.stamped()
}

// conceptNote is written once, with no stamp: from then on it is a person's.
func (p *plan) conceptNote(c Concept) string {
	n := newNote("concept", c.Name)
	n.property("services", yamledit.Texts(c.Services))
	n.paragraph(escape.Markdown(c.Description))
	section(n, "Services", c.Services, p.service)
	return "---\n" + n.front.String() + "---\n\n" + n.body.String()
}

func readme() stamp.File {
	text := "# Estate vault\n\nStart at [[" + strings.TrimSuffix(indexFile,
		".md") + "]]. `estate vault` writes the notes in `" + generated + "/`. These folders are yours:\n\n"
	for _, tree := range humanTrees {
		text += "- `" + tree.name + "/`: " + tree.purpose + "\n"
	}
	return stamp.File{Source: "map", Body: text}
}
