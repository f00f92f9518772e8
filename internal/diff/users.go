package diff

import (
	"fmt"
	"slices"

	"estate/internal/diff/report"
	"estate/internal/diff/rules"
	"estate/ladder/graph"
	"estate/ladder/route"
)

// mostVague bounds how often callers whose paths are unknown are repeated: every one of them may use every endpoint.
const mostVague = 20000

// use records what a finding does to a site. evidence is the line that depends on the change, if that is another.
func (j *judgement) use(f *report.Finding, s *site, effect rules.Effect, evidence string) {
	user := j.userAt(s, evidence)
	if effect == rules.Breaks && (!s.unsure || s.fits) {
		j.broken[link{s.from, f.Service}] = append(j.broken[link{s.from, f.Service}], s)
	} else {
		user.Fits = false
	}
	if effect == rules.Breaks && !s.unsure {
		f.Consumers = append(f.Consumers, user)
	} else if effect != rules.Spares {
		f.Maybe = append(f.Maybe, user)
	}
}

// addVague adds the callers that may use any endpoint of a service. Past the bound, only its first finding lists them.
func (j *judgement) addVague(f *report.Finding, c *callers) {
	if len(c.vague) == 0 {
		return
	}
	if j.vagueLeft <= 0 && c.listed {
		j.note(fmt.Sprintf("The callers of %s whose paths could not be read are not repeated under each of its changes.", c.service))
		return
	}
	c.listed, j.vagueLeft = true, j.vagueLeft-len(c.vague)
	for _, s := range c.vague {
		if f.Method == "" || s.mayAsk(f.Method) {
			j.use(f, s, rules.MayBreak, "")
		}
	}
}

// mayAsk says whether a caller's verb and kind of connection allow a method.
func (s *site) mayAsk(method string) bool {
	if s.via == graph.ViaGRPC {
		return method == graph.MethodRPC
	}
	return s.Method == "" || route.MethodsMatch(s.Method, method)
}

// add puts a finding in one of the report's lists.
func (j *judgement) add(list *[]report.Finding, f *report.Finding) {
	f.Consumers, f.Maybe = report.MergeUsers(f.Consumers, f.Maybe)
	*list = append(*list, *f)
}

// changeSet gathers the findings about one subject: one for each change, and for each further path at which a user meets it.
type changeSet struct {
	*judgement
	subject  report.Subject
	findings []*report.Finding
	known    map[rules.Change]*report.Finding
	// relays are the services that have been looked behind.
	relays map[string]bool
}

func (j *judgement) changesTo(subject report.Subject, changes []rules.Change) *changeSet {
	set := &changeSet{judgement: j, subject: subject, known: map[rules.Change]*report.Finding{}}
	for _, change := range changes {
		set.finding(change)
	}
	return set
}

func (set *changeSet) finding(change rules.Change) *report.Finding {
	if set.known[change] == nil {
		set.known[change] = &report.Finding{
			Subject: set.subject, Field: change.Field, Rule: change.Rule, Detail: change.Detail, RenamedTo: change.RenamedTo,
			Was: set.inRepo(change.Was), Now: set.inRepo(change.Now),
		}
		set.findings = append(set.findings, set.known[change])
	}
	return set.known[change]
}

func (set *changeSet) hit(s *site, hits []rules.Hit) {
	for _, hit := range hits {
		set.use(set.finding(hit.Change), s, hit.Effect, hit.Evidence)
	}
}

func (set *changeSet) record() {
	for _, f := range set.findings {
		set.add(&set.Changed, f)
	}
}

func (j *judgement) note(text string) {
	if !slices.Contains(j.Notes, text) {
		j.Notes = append(j.Notes, text)
	}
}
