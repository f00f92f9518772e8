package trace

import (
	"slices"
	"testing"

	"estate/stacks/signal"
)

func naming(names ...string) signal.Mentions {
	var all []signal.Mention
	for _, name := range names {
		all = append(all, signal.MentionOf(name))
	}
	return signal.PackMentions(all)
}

func TestALibrarysCallsGoToTheUsersThatReachThem(t *testing.T) {
	library := []LibraryFile{
		{Path: "guard.ts", Offers: naming("authguard"), Mentions: naming("checktoken")},
		{Path: "auth.ts", Offers: naming("checktoken")},
		{Path: "mail.ts", Offers: naming("sendmail")},
		{Path: "money.ts", Offers: naming("formatmoney")},
	}
	callsIn := func(files ...string) (f Findings) {
		for _, file := range files {
			f.Calls = append(f.Calls, Call{At: Place{File: file}})
		}
		return f
	}
	for _, c := range []struct {
		name       string
		user       signal.Mentions
		made, want []string
	}{
		{"by name", naming("sendmail"), []string{"auth.ts", "mail.ts"}, []string{"mail.ts"}},
		{"through another file", naming("authguard"), []string{"auth.ts", "mail.ts"}, []string{"auth.ts"}},
		{"another part of the library", naming("formatmoney"), []string{"auth.ts", "own.ts"}, []string{"own.ts"}},
		{"nothing of a catalogue", naming("other"), []string{"auth.ts", "mail.ts"}, nil},
		{"nothing of a library with one purpose", naming("other"), []string{"mail.ts"}, []string{"mail.ts"}},
	} {
		var got []string
		for _, call := range callsIn(c.made...).UsedBy(c.user, library).Calls {
			got = append(got, call.At.File)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}
