package report

import (
	"cmp"
	"fmt"
	"strings"

	"estate/internal/base/escape"
	"estate/internal/diff/rules"
)

// CommentMarker opens the Markdown, so that a CI job can find its earlier comment.
const CommentMarker = "<!-- estate-diff -->"

// mostInComment keeps a comment within what git hosts take.
const mostInComment = 40

// style is how a format writes users' text: as a name, and as a sentence that may hold names.
type style struct{ name, prose func(string) string }

func plain() style    { return style{escape.Terminal, escape.Terminal} }
func markdown() style { return style{escape.MarkdownCode, escape.Markdown} }

// Text is the report for a terminal.
func (r *Report) Text() string {
	s := plain()
	var out strings.Builder
	all := groups(r.Removed, r.Changed, r.Unserved)
	fmt.Fprintln(&out, r.headline(s, all))
	for _, g := range append(all, groups(r.Accepted)...) {
		g.write(&out, s, "")
	}
	return out.String() + r.advice(s)
}

// Markdown is the report as a comment on a pull request.
func (r *Report) Markdown() string {
	s := markdown()
	var out strings.Builder
	all := groups(r.Removed, r.Changed, r.Unserved)
	fmt.Fprintf(&out, "%s\n### Estate\n\n%s\n", CommentMarker, r.headline(s, all))
	all = append(groups(r.Accepted), all...)
	for _, g := range all[:min(mostInComment, len(all))] {
		g.write(&out, s, "- ")
	}
	if rest := len(all) - mostInComment; rest > 0 {
		fmt.Fprintf(&out, "\n%d more are left out: `estate diff` lists them all.\n", rest)
	}
	return out.String() + r.advice(s)
}

func (r *Report) headline(s style, all []*group) string {
	against := fmt.Sprintf("Compared with %s (%.8s), this change", s.name(r.Base.Ref), r.Base.Commit)
	counts, used := "", 0
	for _, list := range []struct {
		name     string
		findings []Finding
	}{{"Removed", r.Removed}, {"Changed", r.Changed}, {"Calls that would fail", r.Unserved}, {"Accepted", r.Accepted}} {
		if len(list.findings) > 0 {
			counts += fmt.Sprintf(" %s: %d.", list.name, len(groups(list.findings)))
		}
	}
	for _, g := range all {
		if g.Verdict() == Breaks && !g.isCall() {
			used++
		}
	}
	switch {
	case used > 0:
		return fmt.Sprintf("%s breaks other services.%s Still used: %d.", against, counts, used)
	case r.Verdict == Breaks:
		return against + " breaks its own calls." + counts
	case r.Verdict == Unknown:
		return against + " may break other services." + counts + " Check what is marked maybe or unknown."
	case len(r.Accepted) > 0:
		return against + " breaks only what it accepts." + counts
	case len(all) == 0:
		return against + " removes no endpoint or topic, and changes no field, export or table that others could use."
	}
	return against + " breaks no service on the map." + counts
}

func (f *Finding) isCall() bool {
	return f.Rule == rules.CallUnserved || f.Rule == rules.CallLacksInput
}

func (g *group) write(out *strings.Builder, s style, bullet string) {
	fmt.Fprintf(out, "\n%s%s\n", bullet, g.heading(s))
	for _, line := range g.users(s) {
		fmt.Fprintf(out, "  - %s\n", line)
	}
}

func (g *group) heading(s style) string {
	var heading string
	switch service := s.name(g.Service); g.Rule {
	case rules.ServiceRemoved:
		heading = "Removed"
	case rules.EndpointRemoved, rules.TopicRemoved, rules.SubscriptionRemoved, rules.TableRemoved,
		rules.FieldRemoved, rules.InputRemoved, rules.ExportRemoved:
		heading = "Removed from " + service
	case rules.InputRequired:
		heading = "Newly required by " + service
	case rules.FieldOptional:
		heading = "No longer always sent by " + service
	case rules.CallUnserved:
		heading = "Not served by " + service
	case rules.CallLacksInput:
		heading = "Left out, but required by " + service
	default:
		heading = "Changed in " + service
	}
	heading += ": " + s.name(g.Name())
	if g.others > 0 {
		heading += fmt.Sprintf(" (and %d more like it)", g.others)
	}
	if at := cmp.Or(g.Was, g.Now); at != "" {
		heading += ", at " + s.name(at)
	}
	if g.Detail != "" {
		heading += ", " + s.prose(g.Detail)
	}
	if g.RenamedTo != "" {
		heading += ", perhaps renamed to " + s.name(g.RenamedTo)
	}
	if g.Why != "" {
		return "Accepted (" + s.prose(g.Why) + "). " + heading
	}
	return heading
}

func (g *group) users(s style) []string {
	var lines []string
	for _, user := range g.Consumers {
		lines = append(lines, user.describe(s))
	}
	for _, user := range g.Maybe {
		lines = append(lines, "maybe "+user.describe(s))
	}
	if len(lines) == 0 {
		return []string{"no user on the map"}
	}
	return lines
}

func (u User) describe(s style) string {
	about := []string{s.prose(string(u.Via))}
	if u.Rung != "" {
		about = append(about, "by "+s.prose(string(u.Rung)))
	}
	if u.Version != "" {
		about = []string{"asks for " + s.name(u.Version)}
	}
	if u.Fits {
		about = append(about, "what could be read of the line fits")
	}
	if u.Client {
		about = append(about, "client app")
	}
	if len(u.Through) > 0 {
		about = append(about, "through "+s.list(u.Through, len(u.Through)))
	}
	if len(u.Owners) > 0 {
		about = append(about, "owned by "+s.list(u.Owners, 2))
	}
	return fmt.Sprintf("%s (%s): %s", s.name(u.Service), strings.Join(about, ", "), s.list(u.Evidence, 2))
}

func (s style) list(names []string, most int) string {
	var shown []string
	for _, name := range names[:min(most, len(names))] {
		shown = append(shown, s.name(name))
	}
	if rest := len(names) - most; rest > 0 {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), rest)
	}
	return strings.Join(shown, ", ")
}

func (r *Report) advice(s style) string {
	var out strings.Builder
	if len(r.Indirect) > 0 {
		fmt.Fprintf(&out, "\nHit through those: %s.\n", s.list(r.Indirect, 20))
	}
	if len(r.LandingOrder) > 0 {
		out.WriteString("\nLanding order:\n\n")
	}
	for i, step := range r.LandingOrder {
		fmt.Fprintf(&out, "%d. %s\n", i+1, s.prose(step))
	}
	for _, doubt := range r.Doubts {
		fmt.Fprintf(&out, "\nUnknown: %s\n", s.prose(doubt))
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&out, "\nNote: %s\n", s.prose(note))
	}
	fmt.Fprintf(&out, "\n%s\n", r.Map.describe(s))
	if r.Verdict == Breaks {
		out.WriteString("If the break is meant, record it with `estate diff --accept --why TEXT`.\n")
	}
	return out.String()
}

func (m Map) describe(s style) string {
	age := "less than a day"
	if m.Days == 1 {
		age = "over a day"
	} else if m.Days > 1 {
		age = fmt.Sprintf("%d days", m.Days)
	}
	return fmt.Sprintf("Map: %s, %s old. Services on it: %d.", s.name(m.From), age, m.Services)
}
