package survey

import (
	"testing"

	"estate/ladder/internal/layout"
	"estate/ladder/internal/trace"
	"estate/stacks/signal"
)

func TestASharedFileIsForThoseWhoNameIt(t *testing.T) {
	source := func(name, mentioned string) []signal.File {
		code := &signal.Code{Strings: []string{""}, Mentions: signal.PackMentions([]signal.Mention{signal.MentionOf(mentioned)})}
		return []signal.File{{Path: name, Signals: &signal.Signals{Code: code}}}
	}
	library, at := source("lib/fraudclient.kt", "nothing"), trace.Place{File: "lib/fraudclient.kt"}
	for _, test := range []struct {
		name, byOther, byUser string
		want                  int
	}{
		{"both name it", "fraudclient", "fraudclient", 2},
		{"only another names it", "fraudclient", "other", 0},
		{"a framework may run it for both", "other", "other", 2},
	} {
		units := []layout.Unit{{Dir: "a", Own: source("a/a.kt", test.byOther), Borrowed: library}, {Dir: "b", Own: source("b/b.kt", test.byUser), Borrowed: library}}
		got := newLending(units).usedBy(units[1], trace.Findings{Calls: []trace.Call{{At: at}}, Stores: []trace.Store{{Kind: "mysql", At: at}}})
		if count := len(got.Calls) + len(got.Stores); count != test.want {
			t.Errorf("%s: got %d findings, want %d", test.name, count, test.want)
		}
	}
}
