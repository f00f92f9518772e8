package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
)

// questionKey is shared by the signals that one answer settles.
type questionKey struct {
	via        graph.Via
	candidates string
	// name is empty for paths. An answer about one host or variable says nothing of another.
	name string
}

// settlement is the answer that was given for a path with some candidates.
type settlement struct {
	via        graph.Via
	candidates []*Service
	to         *Service
}

// Settle applies an answer about a path to the caller's other paths that have the same candidates, or fewer.
func (c *Chart) Settle(s Signal, candidates []*Service, to *Service) {
	c.sheets[s.From.ID].settled = append(c.sheets[s.From.ID].settled, settlement{s.Via, candidates, to})
}

// settledFor returns the service that all the answers about such paths agree on, or nil.
func (c *Chart) settledFor(s Signal, candidates []*Service) *Service {
	var found *Service
	for _, answer := range c.sheets[s.From.ID].settled {
		isNew := func(candidate *Service) bool { return !slices.Contains(answer.candidates, candidate) }
		switch {
		case s.Kind != "path" || answer.via != s.Via || slices.ContainsFunc(candidates, isNew) || !slices.Contains(candidates, answer.to):
		case found != nil && found != answer.to:
			return nil
		default:
			found = answer.to
		}
	}
	return found
}

type question struct {
	candidates []string
	signals    []Signal
}

// maxCandidates is how many services a signal may fit and still be worth asking about.
const maxCandidates = 8

// Choose returns the one candidate that is left once people's answers are taken into account,
// and whether a person chose it. If several are left it asks, and returns nil.
func (c *Chart) Choose(s Signal, candidates []*Service) (chosen *Service, declared bool) {
	if told := c.Told(s.From, s.Value); told != nil {
		return told, true
	}
	if len(candidates) == 1 {
		return candidates[0], false
	}
	if settled := c.settledFor(s, candidates); settled != nil {
		return settled, true
	}
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(to *Service) bool { return c.isRejected(s.From, to, s.Via) })
	if stated := slices.DeleteFunc(slices.Clone(candidates),
		func(to *Service) bool { return !c.declared[pair{s.From, to}] }); len(stated) == 1 {
		return stated[0], true
	} else if len(stated) > 1 {
		candidates = stated
	}
	switch {
	case len(candidates) == 1:
		return candidates[0], false
	case len(candidates) == 0:
		c.recordSignal(s, OutcomeDropped, "no service is left that it could name")
	case len(candidates) > maxCandidates:
		c.recordSignal(s, OutcomeGap, fmt.Sprintf("it fits %d services, and so names none", len(candidates)), s.gap(graph.GapAddress))
	default:
		c.ask(s, candidates)
	}
	return nil, false
}

// KindStore is the kind of a question that asks whose store a service uses.
const KindStore = "store"

// Shares returns the service whose store a person has said that a signal means. If nobody has, it asks, and returns nil.
func (c *Chart) Shares(s Signal, candidates []*Service) *Service {
	if to, isTold := c.lookUp(s.From, s.Value); isTold {
		return to
	}
	if i := slices.IndexFunc(candidates, func(to *Service) bool { return c.declared[pair{s.From, to}] }); i >= 0 {
		return candidates[i]
	}
	c.ask(s, candidates)
	return nil
}

func (c *Chart) ask(s Signal, candidates []*Service) {
	names := make([]string, len(candidates))
	for i, candidate := range candidates {
		names[i] = candidate.Name
	}
	names = Sorted(names)
	key := questionKey{via: s.Via, candidates: strings.Join(names, "\n")}
	if s.Kind != "path" {
		key.name = s.Value
	}
	q := entry(&c.sheets[s.From.ID].questions, key)
	q.candidates, q.signals = names, append(q.signals, s)
	c.sheets[s.From.ID].end(s.At, OutcomeQuestion) // it is worded when it is drawn, since an answer may yet make it external
}

func (c *Chart) drawQuestions(from *sheet) []graph.Question {
	var drawn []graph.Question
	for _, q := range from.questions {
		slices.SortFunc(q.signals, func(a, b Signal) int { return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Kind, b.Kind)) })
		if slices.ContainsFunc(q.signals, func(s Signal) bool { return c.IsExternal(s.From, s.Value) }) {
			for _, s := range q.signals {
				c.External(s)
			}
			continue
		}
		drawn = append(drawn, q.finished())
		c.recordCandidates(q)
	}
	slices.SortFunc(drawn, func(a, b graph.Question) int {
		return cmp.Or(cmp.Compare(a.Value, b.Value), cmp.Compare(a.Via, b.Via), slices.Compare(a.Candidates, b.Candidates))
	})
	return drawn
}

// recordCandidates makes each signal of an open question a gap toward each candidate, which may be the one.
func (c *Chart) recordCandidates(q *question) {
	for _, s := range q.signals {
		if s.Kind == KindStore {
			c.Note(s.At, "connects to "+s.Value, OutcomeQuestion, "it may be the store of "+strings.Join(q.candidates, " or "))
			continue
		}
		gaps := make([]graph.Gap, len(q.candidates))
		for i, candidate := range q.candidates {
			gaps[i] = s.gap(graph.GapQuestion)
			gaps[i].Target = candidate
		}
		c.recordSignal(s, OutcomeQuestion, "it fits "+strings.Join(q.candidates, " and ")+" equally well", gaps...)
	}
}

func (q *question) finished() graph.Question {
	first := q.signals[0]
	var evidence, values []string
	for _, s := range q.signals {
		evidence, values = append(evidence, s.At), append(values, s.Value)
	}
	reason := fmt.Sprintf("this %s fits %d services equally well", first.Kind, len(q.candidates))
	if first.Kind == KindStore {
		reason = "no file gives this variable a value, and another service reads it too: is it that service's store?"
	}
	if more := len(Sorted(values)) - 1; more > 0 {
		reason += fmt.Sprintf("; the answer settles %d more like it", more)
	}
	return graph.Question{
		From: first.From.Name, Kind: first.Kind, Value: first.Value, Via: first.Via,
		Reason: reason, Candidates: q.candidates, Evidence: SortEvidence(evidence),
	}
}

// answers is what deeds and the workspace's config say.
type answers struct {
	declared map[pair]bool
	rejected map[rejection]bool
	// ruledOut lists, for a service, the names of those to which all its requests are rejected.
	ruledOut map[*Service][]string
	// told gives a value its service, or nil when it is external.
	told map[valueKey]*Service
}

type pair struct{ from, to *Service }

type rejection struct {
	pair
	via graph.Via
}

type valueKey struct {
	from  *Service
	value string
}

func newAnswers() answers {
	return answers{map[pair]bool{}, map[rejection]bool{}, map[*Service][]string{}, map[valueKey]*Service{}}
}

// Declare settles the questions of from that have to as a candidate.
func (a answers) Declare(from, to *Service) { a.declared[pair{from, to}] = true }

// Reject keeps an edge off the map: of any kind, when via is empty.
func (a answers) Reject(from, to *Service, via graph.Via) {
	a.rejected[rejection{pair{from, to}, via}] = true
	if to != nil && (via == "" || via == graph.ViaREST) {
		a.ruledOut[from] = Sorted(append(a.ruledOut[from], to.Name))
	}
}

// Tell says that a value means the service to, or something external when to is nil. A nil from is everyone.
func (a answers) Tell(from *Service, value string, to *Service) {
	a.told[valueKey{from, strings.ToLower(value)}] = to
}

// Told returns the service that a value was said to mean, or nil.
func (a answers) Told(from *Service, value string) *Service {
	to, _ := a.lookUp(from, value)
	return to
}

// IsExternal says whether a value was marked as external.
func (a answers) IsExternal(from *Service, value string) bool {
	to, ok := a.lookUp(from, value)
	return ok && to == nil
}

func (a answers) lookUp(from *Service, value string) (*Service, bool) {
	if len(a.told) == 0 || value == "" {
		return nil, false
	}
	if to, ok := a.told[valueKey{from, strings.ToLower(value)}]; ok {
		return to, true
	}
	to, ok := a.told[valueKey{nil, strings.ToLower(value)}]
	return to, ok
}

func (a answers) isRejected(from, to *Service, via graph.Via) bool {
	return a.rejected[rejection{pair{from, to}, via}] || a.rejected[rejection{pair{from, to}, ""}]
}
