package rules

import "estate/ladder/graph"

// Reread finds the lines at which a subscriber read one field, and now reads another that it never did. To its senders, that
// is an input renamed: nothing else declares what a handler takes.
func Reread(before, after *graph.Reads) (changes []Change) {
	if before == nil || after == nil {
		return nil
	}
	gained, kept, seen := onlyIn(after, before), sentBy(&graph.Sends{Fields: after.Fields}), map[string]bool{}
	for _, old := range before.Fields {
		if now := gained[old.Evidence]; len(now) == 1 && !old.Maybe && !seen[old.Path] && !kept.has(old.Path) {
			seen[old.Path] = true
			changes = append(changes, Change{Rule: InputRemoved, Field: old.Path, RenamedTo: now[0], Was: old.Evidence, Now: old.Evidence})
		}
	}
	return changes
}

// onlyIn lists, by their line, the paths that one reads and the other does not.
func onlyIn(one, other *graph.Reads) map[string][]string {
	known, lines := sentBy(&graph.Sends{Fields: other.Fields}), map[string][]string{}
	for _, use := range one.Fields {
		if !use.Maybe && !known.has(use.Path) {
			lines[use.Evidence] = append(lines[use.Evidence], use.Path)
		}
	}
	return lines
}

// StillSending judges a sender whose message has the old name of a field, and not the new one.
func StillSending(changes []Change, types graph.Types, message *graph.Shape) (hits []Hit) {
	for _, change := range changes {
		old, _ := types.Find(message, change.Field)
		now, open := types.Find(message, change.RenamedTo)
		switch {
		case now.Field != nil:
		case old.Field != nil && !open:
			hits = append(hits, Hit{change, Breaks, old.Evidence})
		case open:
			hits = append(hits, Hit{change, MayBreak, ""})
		}
	}
	return hits
}
