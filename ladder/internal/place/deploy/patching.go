package deploy

import (
	"slices"
	"strconv"
	"strings"

	"estate/stacks/signal"
)

// patch applies each object of a patch to those that the target selects, or else to the one of its own name.
// One that finds none is kept, since its base may lie in another repository.
func (b *build) patch(by build, target *signal.Target, written *signal.Deployment) {
	aimed := func(own identity) func(identity) bool {
		if target != nil {
			return aim(*target)
		}
		return aim(signal.Target{Kind: own.kind, Name: own.name()})
	}
	for _, p := range by.pods {
		b.patchPods(p, aimed(p.identity), target)
	}
	for _, m := range by.maps {
		found, isAimed := false, aimed(m.identity)
		for i := range b.maps {
			if isAimed(b.maps[i].identity) {
				found = true
				b.maps[i].layOver(m)
			}
		}
		if !found && m.Name != "" {
			b.maps = append(b.maps, m)
		}
	}
	for _, host := range by.hosts {
		isAimed := aimed(host.identity)
		for i := range b.hosts {
			if base := &b.hosts[i]; isAimed(base.identity) {
				base.Selector, base.External = withLabels(base.Selector, host.Selector), first(host.External, base.External)
			}
		}
	}
	for _, release := range by.releases {
		b.patchReleases(release, aimed(identity{names: []string{release.Object}}))
	}
	// The rules of a route are a list without keys, which a patch replaces whole.
	if len(by.rules) > 0 {
		replaced := map[string]bool{}
		for _, rule := range by.rules {
			replaced[rule.Object] = true
		}
		b.rules = append(slices.DeleteFunc(b.rules, func(base Rule) bool { return replaced[base.Object] }), by.rules...)
	}
	if written == nil {
		return
	}
	for _, deleted := range written.Deleted {
		b.remove(aimed(identity{kind: deleted.Kind, names: []string{deleted.Name}}), deleted.Kind)
	}
	if len(written.Hosts) == 0 || target == nil {
		return
	}
	isAimed := wholeMatch(target.Name)
	for i := range b.rules {
		if isAimed(b.rules[i].Object) {
			b.rules[i].Hosts = written.Hosts
		}
	}
}

// candidates returns the places of the pods that may have a name, which is a regular expression.
func (b *build) candidates(name string) (places []int) {
	if name == "" || strings.ContainsAny(name, `.*+?|([\`) {
		for i := range b.pods {
			places = append(places, i)
		}
		return places
	}
	if b.named == nil {
		b.named, b.filed = map[string][]int{}, 0
	}
	for ; b.filed < len(b.pods); b.filed++ {
		for _, own := range b.pods[b.filed].names {
			b.named[own] = append(b.named[own], b.filed)
		}
	}
	return b.named[name]
}

func (b *build) patchPods(by pod, isAimed func(identity) bool, target *signal.Target) {
	name := by.Name
	if target != nil {
		name = target.Name
	}
	// lacking holds one container of each object that has none of the patch's name.
	var lacking []pod
	patched, found := map[string]bool{}, false
	for _, i := range b.candidates(name) {
		base := &b.pods[i]
		if !isAimed(base.identity) {
			continue
		}
		found = true
		if by.Container == base.Container || by.Container == "#"+strconv.Itoa(base.place) || by.Container == "" && base.place == 0 {
			base.layOver(by)
			patched[base.name()] = true
		} else if base.place == 0 && by.Image != "" && !strings.HasPrefix(by.Container, "#") {
			lacking = append(lacking, *base)
		}
	}
	for _, base := range lacking {
		if sidecar := by; !patched[base.name()] {
			sidecar.identity, sidecar.Name, sidecar.Scope, sidecar.Labels, sidecar.place = base.identity, base.Name, base.Scope,
				base.Labels, -1
			b.pods = append(b.pods, sidecar)
		}
	}
	if !found && target != nil && !strings.ContainsAny(target.Name, "*|(") {
		by.Name, by.names, by.Container = target.Name, []string{target.Name}, ""
	}
	if !found && by.Name != "" {
		b.pods = append(b.pods, by)
	}
}

func (p *pod) layOver(by pod) {
	names := by.variables
	for _, r := range by.written.Replacements {
		if r.Place >= len(p.variables) {
			continue
		}
		if names = append(slices.Clip(names), p.variables[r.Place]); len(r.Value) > 0 {
			setting := signal.Setting{Key: p.variables[r.Place], Value: r.Value, Line: r.Line}
			by.Layers = append(slices.Clip(by.Layers), Layer{File: by.File, Config: signal.Config{Settings: []signal.Setting{setting}}})
		}
	}
	p.Workload, p.variables = p.patched(by.Workload, names), slices.Concat(p.variables, by.variables)
	p.Command, p.Arguments = slices.Concat(p.Command, by.written.MoreArguments), p.Arguments+len(by.written.MoreArguments)
}

func (b *build) patchReleases(by Release, isAimed func(identity) bool) {
	found := false
	for i := range b.releases {
		base := &b.releases[i]
		if !isAimed(identity{names: []string{base.Object}}) {
			continue
		}
		if found, base.Sources = true, slices.Concat(base.Sources, by.Sources); by.Chart.Path != "" {
			base.Chart = by.Chart
		}
	}
	if !found && by.Object != "" {
		b.releases = append(b.releases, by)
	}
}

func (b *build) remove(isAimed func(identity) bool, kind string) {
	b.pods, b.named = slices.DeleteFunc(b.pods, func(p pod) bool { return isAimed(p.identity) }), nil
	b.hosts = slices.DeleteFunc(b.hosts, func(h builtHost) bool { return isAimed(h.identity) })
	b.maps = slices.DeleteFunc(b.maps, func(m builtMap) bool { return isAimed(m.identity) })
	b.releases = slices.DeleteFunc(b.releases, func(r Release) bool {
		return (kind == "HelmRelease" || kind == "Application") && isAimed(identity{names: []string{r.Object}})
	})
	b.rules = slices.DeleteFunc(b.rules, func(r Rule) bool {
		return (kind == "Ingress" || kind == "VirtualService" || strings.HasSuffix(kind, "Route")) && isAimed(identity{
			names: []string{r.Object},
		})
	})
}
