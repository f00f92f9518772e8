// Package guard decides whether an assistant's tool call may go ahead.
//
// hook reads the call, shell finds the commands in it, and rules holds what is refused and why.
// This package joins them to the disk: which repo a path lies in, its tier, and what a file would become.
package guard

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"estate/internal/guard/friction"
	"estate/internal/guard/hook"
	"estate/internal/guard/rules"
	"estate/internal/guard/wiring"
	"estate/stacks/secret"
)

// Answer is what the hook prints. A call with a Reason is refused.
type Answer struct {
	// Output is for standard output and Reason for standard error.
	Output, Reason string
}

// patience bounds a decision, since an assistant lets a call through when its hook times out.
const patience = 10 * time.Second

// Decide reads one call from an assistant and answers it. Refusals go into the repo's friction record.
func Decide(in io.Reader, machine Machine) Answer {
	answers := make(chan Answer, 1)
	go func() { answers <- decide(in, machine) }()
	select {
	case answer := <-answers:
		return answer
	case <-time.After(patience):
		return unreadable(hook.Claude, errors.New("that took too long"))
	}
}

func decide(in io.Reader, machine Machine) (answer Answer) {
	call, err := hook.Read(in)
	defer func() {
		// A stack trace could show a credential.
		if recover() != nil {
			answer = unreadable(call.Assistant, errors.New("the guard failed on it"))
		}
	}()
	if err != nil {
		return unreadable(call.Assistant, err)
	}
	j := newJudge(call, machine)
	err = j.call(call)
	if raised, refused := j.firstNotExempt(call.Tool); refused {
		return refusal(call.Assistant, raised.reason())
	} else if err != nil {
		return unreadable(call.Assistant, err)
	}
	if call.Assistant == hook.Cursor && wiring.CursorWantsAllow(j.project, call.Event) {
		return Answer{Output: hook.CursorAllow}
	}
	return Answer{}
}

func refusal(to hook.Assistant, reason string) Answer {
	return Answer{Output: to.Refusal(reason), Reason: reason}
}

func unreadable(to hook.Assistant, cause error) Answer {
	return refusal(to,
		fmt.Sprintf("estate guard refused this call, because it cannot read it: %v. Send it again in a simpler form; "+
			"if all calls fail, the user should run `estate doctor`.", cause))
}

// alarm is one rule broken by one thing.
type alarm struct {
	rule rules.Rule
	// detail says what broke it, and is shown. evidence sets it apart from others, and goes only into its id.
	detail, evidence string
	// formerID is the id that the Python implementation gave the same alarm.
	formerID string
}

func (a alarm) id() string { return friction.ID(a.rule.ID, a.evidence) }

const longestDetail = 160

func (a alarm) reason() string {
	detail := a.detail
	for range secret.Find(detail) {
		detail = "not shown"
	}
	if len(detail) > longestDetail {
		detail = "…" + strings.ToValidUTF8(detail[len(detail)-longestDetail:], "")
	}
	return fmt.Sprintf(
		"estate guard refused this call (%s: %s). %s. %s. If this is a false alarm, the user, and only the user, can run: estate guard allow %s",
		a.rule.ID, detail, a.rule.Line("why"), a.rule.Line("instead"), a.id())
}

// firstNotExempt also keeps the record. Trouble with either file never lets a call through, nor stops one.
func (j *judge) firstNotExempt(tool string) (alarm, bool) {
	if len(j.alarms) == 0 {
		return alarm{}, false
	}
	home := j.repoOf(j.project)
	exempt, _ := friction.Exemptions(home.root)
	record := func(event string, a alarm) {
		if home.hasDeed {
			_ = friction.Record(home.root, friction.Event{Event: event, ID: a.id(), Rule: a.rule.ID, Tool: tool})
		}
	}
	for _, a := range j.alarms {
		if !exempt[a.id()] && !exempt[a.formerID] {
			record(friction.Blocked, a)
			return a, true
		}
	}
	for _, a := range j.alarms {
		record(friction.Exempted, a)
	}
	return alarm{}, false
}
