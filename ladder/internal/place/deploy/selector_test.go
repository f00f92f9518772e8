package deploy

import (
	"strings"
	"testing"
)

var (
	someLabels = []string{"tier=web", "env=prod"}
	selectors  = map[string]bool{
		"": true, "tier": true, "!tier": false, "!legacy": true, "tier=web": true, "tier==web": true, "tier!=web": false, "zone!=eu": true,
		"env in (test, prod)": true, "env notin (test,prod)": false, "env in (prod),tier=db": false, "tier=web, env in (a,prod),!legacy": true,
	}
)

func TestSelectors(t *testing.T) {
	for selector, want := range selectors {
		if got := selects(selector, someLabels); got != want {
			t.Errorf("%q: got %v, want %v", selector, got, want)
		}
	}
}

// A further term can only select less.
func FuzzSelector(f *testing.F) {
	for selector := range selectors {
		f.Add(selector)
	}
	f.Fuzz(func(t *testing.T, selector string) {
		isClosed := strings.LastIndex(selector, "(") <= strings.LastIndex(selector, ")")
		if selects(selector+",tier=db", someLabels) && isClosed {
			t.Errorf("%q hides the term after it", selector)
		}
	})
}
