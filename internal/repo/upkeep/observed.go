package upkeep

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/repo/observe"
	"estate/internal/workspace"
	"estate/ladder/graph"
)

// observe brings the deed's observed key up to date. It is an extra, so no failure here stops the rest.
func (r *Repo) observe(estate *Estate, dryRun bool) []finding.Finding {
	alone, err := workspace.MapRepo(r.Root)
	var data []byte
	if err == nil {
		data, err = Observe(r.Root, r.Data, alone, estate)
	}
	if err == nil && bytes.Equal(data, r.Data) {
		return nil
	} else if err == nil {
		err = r.save(data, dryRun)
	}
	if err != nil {
		return []finding.Finding{NotObserved(err)}
	}
	return []finding.Finding{Observed(r.Deed, dryRun)}
}

// Observe returns a deed with what is seen in the map of its repo alone, and in the estate, which may be nil.
// With no estate, what an earlier run saw in one is kept, so that a lone checkout does not undo it.
func Observe(root string, data []byte, alone *graph.Graph, estate *Estate) ([]byte, error) {
	d, err := deed.Parse(data)
	if err != nil {
		return nil, err
	}
	seen, old := observe.Repo(alone), d.Observed
	if own := estate.servicesIn(root); own != nil {
		err = estate.observed().Add(&seen, own)
	} else if old.InWorkspace {
		seen.InWorkspace, seen.Calls, seen.CalledBy, seen.MostUsed, seen.Fields = true, old.Calls, old.CalledBy, old.MostUsed, old.Fields
	}
	if err != nil || seen.IsEmpty() && old.IsEmpty() || isNewer(d.Version) {
		return data, err
	}
	return deed.SetObserved(data, seen)
}

// servicesIn returns the services of the repo, or the one service, in a folder. A map of that repo alone knows no others.
func (e *Estate) servicesIn(root string) []*graph.Service {
	if resolved, err := filepath.EvalSymlinks(root); err == nil && e != nil && len(e.byFolder[resolved]) < e.services {
		return e.byFolder[resolved]
	}
	return nil
}

// Observed says in a line what a deed's observed key has come to hold.
func Observed(d *deed.Deed, dryRun bool) finding.Finding {
	var parts []string
	say := func(verb string, list []string) {
		if len(list) > 3 {
			parts = append(parts, fmt.Sprintf("%s %s and more", verb, strings.Join(list[:3], ", ")))
		} else if len(list) > 0 {
			parts = append(parts, verb+" "+strings.Join(list, ", "))
		}
	}
	o := d.Observed
	say("serves", o.Serves)
	say("publishes", o.Publishes)
	say("calls", o.Calls)
	say("is used by", o.CalledBy)
	return finding.Finding{
		Level: finding.Done(dryRun), Kind: "observed", File: deed.Path, Message: "what the repo does is recorded", Detail: parts,
	}
}

// NotObserved says why a deed's observed key was left as it is.
func NotObserved(err error) finding.Finding {
	return warning("not-observed", 0, "what the repo does was not recorded: "+err.Error(), "")
}
