package diff

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"estate/internal/diff/report"
	"estate/ladder/graph"
)

const (
	day = 24 * time.Hour
	// staleAfter is the age at which a map no longer vouches that nobody uses a thing. A nightly job has then failed many times.
	staleAfter = 7 * day
)

// dateMap says which map was used, and how old it is. A copy of a file is as new as
// the copying, so the first commit of the base that the map lacks dates it too.
func (j *judgement) dateMap(o Options, now time.Time) {
	made := o.Workspace.LastRun()
	if j.Map.From = o.Workspace.Root; o.MapFile != "" {
		j.Map.From, made = o.MapFile, now
		if info, err := os.Stat(o.MapFile); err == nil {
			made = info.ModTime()
		}
		if own := j.own(j.estate); len(own) > 0 && own[0].Commit != "" && own[0].Commit != j.base.Commit {
			if missed := j.git.FirstAfter(own[0].Commit, j.base.Commit); !missed.IsZero() && missed.Before(made) {
				made = missed
			}
		}
	}
	age := max(0, now.Sub(made))
	if j.Map.Days = int(age / day); age > staleAfter && j.changesInterface() {
		mend := "run `estate index " + o.Workspace.Root + "`"
		if o.MapFile != "" {
			mend = "publish a new one"
		}
		j.Doubts = append(j.Doubts, fmt.Sprintf("The map is %d days old, and lacks the users that came since: %s.", j.Map.Days, mend))
	}
}

// doubt says why the map may lack a user.
func (j *judgement) doubt() {
	if !j.changesInterface() {
		return
	}
	if j.estate.Gaps == nil {
		j.Doubts = append(j.Doubts, "The map is from an earlier version of Estate. It lacks the users of fields, exports and tables, "+
			"and the calls that could not be read: publish a new one.")
	}
	var partial, weak []string
	for _, repo := range j.estate.ReadInPart {
		if repo.Repo != j.repo {
			partial = append(partial, repo.String())
		}
	}
	for i := range j.estate.Services {
		if s := &j.estate.Services[i]; !j.isOwn(s.Name) && s.CoverageOf(graph.SideCalls).Level.IsWeak() {
			weak = append(weak, s.Name)
		}
	}
	if len(partial) > 0 {
		j.Doubts = append(j.Doubts, fmt.Sprintf("Users in %s may be missing from the map.", some(partial)))
	}
	if len(weak) > 0 {
		j.note(fmt.Sprintf("Calls from %s may be missing, as coverage there is weak.", some(weak)))
	}
}

// remarkOn says where the checkout does not show all that a service serves.
func (j *judgement) remarkOn(p *pair) {
	for _, e := range p.stale {
		j.Notes = append(j.Notes, fmt.Sprintf("%s still lists %s %s, but its code is gone.", j.inRepo(e.Evidence...), e.Method, e.Path))
	}
	if len(p.before.Endpoints) > 0 && len(inCode(p.before)) == 0 {
		j.Notes = append(j.Notes, fmt.Sprintf(
			"The endpoints of %s are known only from its contract or deed, so one deleted from the code alone is not seen.", p.name))
	}
	if len(j.pairs) == 1 && len(p.before.Endpoints)+len(p.before.Topics)+len(j.before.Libraries) == 0 {
		j.note("No endpoint or topic was read from the base, so no removal of one can be seen.")
	}
	if p.mapped == nil || p.mapped.Commit != j.base.Commit {
		return
	}
	var unseen []string
	shown, served := routesOnMap(p), setOf(p.served)
	for _, e := range missingFrom(p.mapped.Endpoints, p.before.Endpoints) {
		if shown[e.Path] == nil && served.same(&e) == nil && slices.ContainsFunc(e.Evidence, j.touches) {
			unseen = append(unseen, e.Method+" "+e.Path)
		}
	}
	if len(unseen) > 0 {
		j.Doubts = append(j.Doubts, fmt.Sprintf("The change edits a file that serves %s, which this checkout alone does not show.",
			some(unseen)))
	}
}

// doubtUnread names a route or topic that the change removes and whose name was never read, so that its users cannot be looked up.
// Where the service gains one, the change may only have spelled it out.
func (j *judgement) doubtUnread(p *pair) {
	if p.after == nil {
		return
	}
	lost := func(side graph.Side) (files []string) {
		left := map[string]int{}
		for _, gap := range j.after.Gaps {
			if gap.Service == p.after.Name && j.touches(gap.Evidence) {
				left[gap.Known()]++
			}
		}
		for _, gap := range j.before.Gaps {
			if gap.Service != p.before.Name || gap.Side != side || !j.touches(gap.Evidence) {
				continue
			}
			if left[gap.Known()]--; left[gap.Known()] < 0 {
				file, _ := report.FileAndLine(gap.Evidence)
				files = append(files, j.inRepo(file))
			}
		}
		slices.Sort(files)
		return slices.Compact(files)
	}
	const doubt = "The change removes a %s whose name could not be read, from %s: check its users by hand."
	if files := lost(graph.SideServes); files != nil && len(missingFrom(p.after.Endpoints, p.before.Endpoints)) == 0 {
		j.Doubts = append(j.Doubts, fmt.Sprintf(doubt, "route", some(files)))
	}
	if files := lost(graph.SidePublishes); files != nil && len(p.after.Topics) <= len(p.before.Topics) {
		j.Doubts = append(j.Doubts, fmt.Sprintf(doubt, "topic", some(files)))
	}
}

func some(names []string) string {
	const most = 5
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
