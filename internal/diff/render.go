package diff

import (
	"fmt"
	"slices"
	"strings"

	"estate/internal/base/escape"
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
	fmt.Fprintln(&out, r.verdict(s))
	for _, removal := range r.worstFirst() {
		fmt.Fprintf(&out, "\n%s\n", removal.heading(s))
		for _, line := range removal.users(s) {
			fmt.Fprintf(&out, "  - %s\n", line)
		}
	}
	return out.String() + r.advice(s)
}

// Markdown is the report as a comment on a pull request.
func (r *Report) Markdown() string {
	s := markdown()
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n### Estate\n\n%s\n", CommentMarker, r.verdict(s))
	removed := r.worstFirst()
	for _, removal := range removed[:min(mostInComment, len(removed))] {
		fmt.Fprintf(&out, "\n- %s\n", removal.heading(s))
		for _, line := range removal.users(s) {
			fmt.Fprintf(&out, "  - %s\n", line)
		}
	}
	if rest := len(removed) - mostInComment; rest > 0 {
		fmt.Fprintf(&out, "\n%d more are left out: `estate diff` lists them all.\n", rest)
	}
	return out.String() + r.advice(s)
}

// Annotations is a GitHub workflow command for each removal that has users, and then the text.
func (r *Report) Annotations() string {
	var out strings.Builder
	for _, removal := range r.worstFirst() {
		a := escape.Annotation{Level: "error", Title: removal.Name() + " is still used", Message: strings.Join(removal.users(plain()), "\n")}
		if removal.weight() == 0 {
			break
		} else if len(removal.Consumers) == 0 {
			a.Level, a.Title = "warning", removal.Name()+" may still be used"
		}
		a.File, a.Line = fileAndLine(removal.Was)
		fmt.Fprintln(&out, a)
	}
	// The runner takes this older form of a command anywhere in a line.
	return out.String() + strings.ReplaceAll(r.Text(), "##[", "## [")
}

func (r *Report) verdict(s style) string {
	against := fmt.Sprintf("Compared with %s (%.8s), this change", s.name(r.Base.Ref), r.Base.Commit)
	used := 0
	for _, removal := range r.Removed {
		used += min(1, len(removal.Consumers))
	}
	switch {
	case len(r.Removed) == 0:
		return against + " removes no endpoint or topic."
	case r.Breaks:
		return fmt.Sprintf("%s breaks other services. Removed: %d. Still used: %d.", against, len(r.Removed), used)
	case r.InDoubt():
		return fmt.Sprintf("%s may break other services. Removed: %d. Check the users marked maybe.", against, len(r.Removed))
	}
	return fmt.Sprintf("%s breaks no service on the map. Removed: %d.", against, len(r.Removed))
}

func (r *Report) worstFirst() []Removal {
	return slices.SortedStableFunc(slices.Values(r.Removed), func(a, b Removal) int { return b.weight() - a.weight() })
}

func (r Removal) weight() int { return 2*min(1, len(r.Consumers)) + min(1, len(r.Maybe)) }

func (r Removal) heading(s style) string {
	if r.Kind == KindService {
		return "Removed: " + s.name(r.Name())
	}
	heading := fmt.Sprintf("Removed from %s: %s, at %s", s.name(r.Service), s.name(r.Name()), s.name(r.Was))
	if r.RenamedTo != "" {
		heading += ", perhaps renamed to " + s.name(r.RenamedTo)
	}
	return heading
}

func (r Removal) users(s style) []string {
	var lines []string
	for _, user := range r.Consumers {
		lines = append(lines, user.describe(s))
	}
	for _, user := range r.Maybe {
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
	for _, note := range r.Notes {
		fmt.Fprintf(&out, "\nNote: %s\n", s.prose(note))
	}
	return out.String()
}
