package trace

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"estate/stacks/signal"
)

// pathOpening returns the caller that could fill a hole that matters. One that is a whole
// segment after some of a path does not: it is a parameter, unless its name or what is passed for it says otherwise.
func (s *service) pathOpening(urls []text) *opening {
	var found *opening
	for _, url := range urls {
		for i, p := range url {
			open := text{p}.opening()
			if open == nil || isQueryName(p.name) && i > 0 {
				continue
			}
			isSegment := i > 0 && url[:i].hasPath() && (url[i-1].kind == signal.Slash || strings.HasSuffix(url[i-1].name, "/"))
			matters := open.decides || !isSegment || signal.SenseOf(p.name)&signal.SenseLocator != 0 ||
				signal.SenseOfWhole(p.name)&signal.SenseSegment != 0 || s.isGivenWords(open, cmp.Or(p.origin, p.name))
			// A method comes before a constructor, since its caller may say which object is meant.
			if matters && (found == nil || !open.scope.builds()) {
				found = open
			}
		}
	}
	return found
}

// requestURLs tidies the alternatives of an address, and drops those that another says more fully.
func requestURLs(urls []text) (kept []text) {
	for _, url := range urls {
		if url, ok := tidied(url); ok && !slices.ContainsFunc(kept, url.same) {
			kept = append(kept, url)
		}
	}
	// Code adds a slash only where there is none.
	all := slices.Clone(kept)
	kept = slices.DeleteFunc(kept, func(url text) bool {
		return slices.ContainsFunc(all, url.lacksSlashOf) || slices.ContainsFunc(all, url.putsBaseBefore)
	})
	hosted := slices.ContainsFunc(kept, text.namesHost)
	pathed := slices.ContainsFunc(kept, text.hasPath)
	return slices.DeleteFunc(kept, func(url text) bool { return !url.namesHost() && (hosted || pathed && !url.hasPath()) })
}

// putsBaseBefore says whether an address is another, which has a host, behind a base. Code adds a base only where there is none.
func (t text) putsBaseBefore(whole text) bool {
	if len(whole) == 0 || len(t) <= len(whole) || !whole.namesHost() || !whole.hasPath() || !t[len(t)-len(whole):].same(whole) {
		return false
	}
	return !t[:len(t)-len(whole)].hasPath() && whole[0].isVariable() && signal.SenseOf(whole[0].name)&signal.SenseSure != 0
}

// lacksSlashOf says whether an address is another with a slash left out before a word.
func (t text) lacksSlashOf(other text) bool {
	if len(t) != len(other) {
		return false
	}
	short, long := t.letters(), other.letters()
	at := 0
	for at < len(short) && at < len(long) && short[at] == long[at] {
		at++
	}
	return len(long) == len(short)+1 && at < len(short) && long[at] == '/' && long[at+1:] == short[at:] &&
		(at == 0 || long[at-1] != '/' || strings.HasSuffix(long[:at], "://"))
}

// tidied cuts the query from an address and makes one hole of an origin that is all holes.
func tidied(url text) (text, bool) {
	out := text{}
	// A base that is looked up by a word, in a registry that no rule describes, is as good as a variable of that name.
	if len(url) > 1 && url[0].kind == signal.Hole && isKey(url[0].key) {
		url = append(text{{kind: signal.Property, name: url[0].key}}, url[1:]...)
	}
	for i, p := range url {
		last := len(out) - 1
		switch {
		case p.kind == signal.Literal:
			before, _, cut := strings.Cut(p.name, "?")
			before, _, fragment := strings.Cut(before, "#")
			if strings.ContainsAny(before, " \n\t<") && !strings.Contains(before, "/<") {
				return nil, false
			}
			partsOrigin := before == "://" || before == ":" || before == "//"
			if partsOrigin && last == 0 && out[0].kind == signal.Hole && i+1 < len(url) && url[i+1].kind == signal.Hole {
				continue
			}
			if out = out.plus(literal(before)); cut || fragment {
				return withoutSuffix(out), true
			}
		case p.kind != signal.Hole || last < 0 || out[last].kind != signal.Hole:
			out = append(out, p)
		}
	}
	return withoutSuffix(out), true
}

// withoutSuffix drops a last hole that is joined on without a slash, which is nearly always a query.
func withoutSuffix(url text) text {
	if n := len(url); n > 1 && url[n-1].kind == signal.Hole && url[:n-1].hasPath() && url[n-2].kind == signal.Literal &&
		!strings.ContainsAny(url[n-2].name[len(url[n-2].name)-1:], "/.-_:=") && signal.SenseOf(url[n-1].name)&signal.SenseLocator == 0 {
		return url[:n-1]
	}
	return url
}

func isKey(word string) bool {
	return len(word) > 2 && !strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune("-_.", r) })
}
