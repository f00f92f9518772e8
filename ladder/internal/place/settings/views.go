package settings

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
)

// view is one configuration of a service.
type view struct {
	env      string
	workload *directory.Workload
	layers   []*layer
	// profile marks a view that counts only where a layer of its own env gives a value.
	profile bool
}

// maxViews bounds the configurations of one service that are told apart.
const maxViews = 2000

func (v *view) leftOut() deploy.Gap {
	gap := deploy.Gap{Reason: graph.GapLimit, Detail: "it has more configurations than are told apart"}
	if v.workload != nil {
		gap.File, gap.Line = v.workload.File, v.workload.Line
	} else if len(v.layers) > 0 {
		gap.File = v.layers[0].File
	}
	return gap
}

// builder indexes a layer once, however many services are given it.
type builder struct {
	directory *directory.Directory
	layers    map[*deploy.Layer]*layer
}

func (b builder) indexed(layers []deploy.Layer) []*layer {
	found := make([]*layer, 0, len(layers))
	for i := range layers {
		if b.layers[&layers[i]] == nil {
			b.layers[&layers[i]] = newLayer(&layers[i])
		}
		found = append(found, b.layers[&layers[i]])
	}
	return found
}

// onDesks are the profiles that a developer starts with, and that say nothing of what is deployed.
const onDesks words.Set = " dev development local test debug "

func (b builder) views(s *directory.Service) []view {
	own := b.indexed(s.Layers)
	for _, part := range s.Parts[min(1, len(s.Parts)):] {
		own = append(own, b.indexed(part.Unit.Layers)...)
	}
	var views []view
	general, viewed := forEnvs(own), map[string]bool{"": true, "test": true}
	for _, w := range s.Workloads {
		for _, env := range b.envsOf(w) {
			given := b.given(w, env)
			active := activeProfiles(slices.Concat(given, general))
			for _, profile := range active {
				viewed[profile] = viewed[profile] || !onDesks.Has(profile)
			}
			views = append(views, view{
				env: env, workload: w, layers: slices.Concat(given, forEnvs(own, append([]string{env}, active...)...)),
			})
		}
	}
	if len(views) == 0 {
		views = append(views, view{layers: forEnvs(own, slices.DeleteFunc(activeProfiles(general), onDesks.Has)...)})
	}
	for _, l := range own {
		if !viewed[l.Env] && len(views) <= maxViews {
			views, viewed[l.Env] = append(views, view{env: l.Env, profile: true, layers: forEnvs(own, l.Env)}), true
		}
	}
	return views
}

// envsOf returns a workload's environment, and those in which an overlay changes its ConfigMaps.
func (b builder) envsOf(w *directory.Workload) []string {
	envs := []string{w.Env}
	for _, reference := range w.ConfigMaps {
		for _, m := range b.directory.ConfigMaps(w, reference.Name) {
			if m.Env != "" && !slices.Contains(envs, m.Env) {
				envs = append(envs, m.Env)
			}
		}
	}
	return envs
}

// given returns the layers that a deployment gives a workload.
func (b builder) given(w *directory.Workload, env string) []*layer {
	layers := b.indexed(w.Layers)
	for _, reference := range w.ConfigMaps {
		for _, m := range b.directory.ConfigMaps(w, reference.Name) {
			if m.Env != "" && m.Env != env {
				continue
			}
			for _, l := range b.indexed(m.Layers) {
				layers = append(layers, l.taken(reference))
			}
		}
	}
	return layers
}

// forEnvs returns the layers that hold under some profiles, of which a later one outranks an earlier.
func forEnvs(layers []*layer, envs ...string) (held []*layer) {
	var places []int
	var profiled []*layer
	for _, l := range layers {
		if l.Env != "" && !slices.Contains(envs, l.Env) || slices.ContainsFunc(l.Unless, func(env string) bool {
			return slices.Contains(envs, env)
		}) {
			continue
		}
		if held = append(held, l); l.Env != "" && (len(profiled) == 0 || l.Kind == profiled[0].Kind) {
			places, profiled = append(places, len(held)-1), append(profiled, l)
		}
	}
	slices.SortStableFunc(profiled, func(a, b *layer) int { return slices.Index(envs, b.Env) - slices.Index(envs, a.Env) })
	for i, place := range places {
		held[place] = profiled[i]
	}
	return held
}

// activeProfiles reads what selects profiles, such as SPRING_PROFILES_ACTIVE or NODE_ENV, with Spring's includes and groups.
func activeProfiles(layers []*layer) (active []string) {
	named := func(endings ...string) (names []string) {
		for _, l := range layers {
			for _, i := range l.selecting {
				key := strings.TrimRight(l.keys[i], "0123456789") // an item of a list
				if !slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(key, ending) }) {
					continue
				}
				if !strings.HasSuffix(l.Settings[i].Key, "]") {
					names = nil
				}
				names = append(names, strings.Fields(strings.ReplaceAll(strings.ToLower(directory.Stated(l.Settings[i].Value)), ",",
					" "))...)
			}
			if names != nil {
				break
			}
		}
		return names
	}
	var chosen []string
	for _, endings := range [][]string{
		{"profilesactive", "quarkusprofile", "nodeconfigenv"}, {"nodeenv", "railsenv", "aspnetcoreenvironment", "dotnetenvironment"},
		{"profilesdefault"}, {"env", "environment"},
	} {
		if chosen == nil {
			chosen = named(endings...)
		}
	}
	for _, profile := range append(named("profilesinclude"), chosen...) {
		active = append(append(active, profile), named("profilesgroup"+words.Fold(profile))...)
	}
	return active
}
