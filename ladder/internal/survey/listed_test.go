package survey

import (
	"testing"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

func TestAUserGetsTheListedCallsThatItNames(t *testing.T) {
	naming := func(name string) signal.Mentions {
		return signal.PackMentions([]signal.Mention{signal.MentionOf(name)})
	}
	code := &signal.Code{Strings: []string{"", "getItem", "putItem", "logIn"}, Scopes: []signal.Scope{{}}, Mentions: naming("login")}
	var calls []trace.Call
	for i := range int32(3) {
		code.Scopes = append(code.Scopes, signal.Scope{Kind: signal.ScopeFunction, Name: i + 1, Line: 10 * i})
		calls = append(calls, trace.Call{Method: code.Strings[i+1], At: trace.Place{File: "client", Line: int(10*i) + 1}})
	}
	files := []signal.File{{Path: "client", Signals: &signal.Signals{Code: code}}}
	if got := WithoutUnnamed(calls, listedIn(files, calls), naming("putitem")); len(got) != 2 || got[0].Method != "putItem" || got[1].Method != "logIn" {
		t.Errorf("got %v, want the call that the user names and the one that the library does", got)
	}
	if listed := listedIn(files, calls[:2]); listed != nil {
		t.Errorf("two functions were taken for a list: %v", listed)
	}
}
