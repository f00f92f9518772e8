package deploy

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/signal"
)

// Repository is what Settle needs to know of one.
type Repository struct {
	Plan   *Plan
	Remote string
	// HasCode says that it holds a service, whose chart is then its own.
	HasCode bool
}

// Settle returns each repository's plan with what its releases deploy. Those that find a chart or values in another are rendered again.
func Settle(repos []Repository, renderer signal.Renderer) []Plan {
	c := newCatalog()
	var common []signal.Bundle
	for _, repo := range repos {
		if repo.Plan.Charts.Root == "" {
			continue
		}
		if c.add(&repo.Plan.Charts); !repo.HasCode {
			common = append(common, repo.Plan.Charts.Bundles...)
		}
		if name := strings.ToLower(path.Base(repo.Remote)); repo.Remote != "" && c.roots[name] == "" {
			c.roots[name] = repo.Plan.Charts.Root
		}
	}
	keys := newKeyIndex(common)
	var again []Release
	var installed []Installed
	for _, repo := range repos {
		for _, one := range repo.Plan.Charts.Installed {
			if r, changed := c.reconsidered(one, keys); changed {
				again = append(again, r)
			} else {
				installed = append(installed, one)
			}
		}
	}
	fresh := c.install(again, renderer)
	markShared(workloadsOf(fresh), 2, true)
	installed = append(installed, fresh...)
	plans, at := make([]Plan, len(repos)), map[string]*Plan{}
	for i, repo := range repos {
		plans[i] = repo.Plan.clipped()
		at[repo.Plan.Charts.Root] = &plans[i]
	}
	used := usedBy(installed)
	for _, one := range installed {
		if !one.isReplaced(used) {
			at[one.home()].include(&one.Plan[0])
		}
	}
	return plans
}

// home is the repository that says to deploy it.
func (r *Release) home() string {
	if r.Implied && len(r.Sources) > 0 {
		return r.Sources[0].Root
	}
	return r.Chart.Root
}

// reconsidered says whether the whole estate gives a release more than its own repository did.
func (c *catalog) reconsidered(one Installed, keys *keyIndex) (Release, bool) {
	r := one.Release
	if !one.Open {
		return r, false
	}
	if r.Implied && r.Chart.Path == "" {
		values := c.values[one.Used[len(one.Used)-1]]
		if chart := keys.only(values); chart != nil {
			return c.releaseOf(values, r.Chart.Root, chart), true
		}
		return r, false
	}
	a := assembly{catalog: c}
	a.installation(r)
	return r, !slices.Equal(a.used, one.Used)
}

// clipped returns a copy that can be added to.
func (p *Plan) clipped() Plan {
	copied := *p
	copied.Workloads, copied.Hosts, copied.ConfigMaps = slices.Clip(p.Workloads), slices.Clip(p.Hosts), slices.Clip(p.ConfigMaps)
	copied.Rules, copied.Feeds, copied.Gaps = slices.Clip(p.Rules), slices.Clip(p.Feeds), slices.Clip(p.Gaps)
	return copied
}

func (p *Plan) include(more *Plan) {
	p.Workloads, p.Hosts, p.ConfigMaps = append(p.Workloads, more.Workloads...), append(p.Hosts, more.Hosts...),
		append(p.ConfigMaps, more.ConfigMaps...)
	p.Rules, p.Feeds, p.Gaps = append(p.Rules, more.Rules...), append(p.Feeds, more.Feeds...), append(p.Gaps, more.Gaps...)
}
