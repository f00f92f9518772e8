package survey

import (
	"testing"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/layout"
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

func TestASharedFunctionIsForThoseWhoNameIt(t *testing.T) {
	naming := func(name string) []signal.File {
		return []signal.File{{Path: name, Signals: &signal.Signals{Code: &signal.Code{Mentions: signal.PackMentions([]signal.Mention{signal.MentionOf(name)})}}}}
	}
	library := []signal.File{{Path: "bus", Signals: &signal.Signals{Code: &signal.Code{
		Strings: []string{"", "sendPaid", "onPaid"}, Scopes: []signal.Scope{{}, {Kind: signal.ScopeFunction, Name: 1, Line: 1}, {Kind: signal.ScopeFunction, Name: 2, Line: 5}},
	}}}}
	units := []layout.Unit{{Dir: "till", Own: naming("sendpaid"), Borrowed: library}, {Dir: "books", Own: naming("onpaid"), Borrowed: library}}
	lent := newLending(units)
	for i, want := range []trace.Action{trace.Publish, trace.Subscribe} {
		both := []trace.Message{{Action: trace.Publish, At: trace.Place{File: "bus", Line: 2}}, {Action: trace.Subscribe, At: trace.Place{File: "bus", Line: 6}}}
		if got := lent.usedBy(units[i], trace.Findings{Messages: both}).Messages; len(got) != 1 || got[0].Action != want {
			t.Errorf("%s: got %v, want only action %d", units[i].Dir, got, want)
		}
	}
	read := func(name, file string) trace.Read {
		return trace.Read{Part: signal.Part{Name: name}, At: trace.Place{File: file}}
	}
	if got := lent.sharedReads([]trace.Read{read("A", "bus"), read("B", "bus"), read("B", "sendpaid")}); len(got) != 1 || got[0] != "A" {
		t.Errorf("shared reads = %v, want A", got)
	}
}
