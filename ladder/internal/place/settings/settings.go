// Package settings gives the variables in a service's code their values, once
// for each way in which the service is configured and deployed.
package settings

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// DefaultEnv labels the values that belong to no environment, where another environment has different ones.
const DefaultEnv = "default"

// Value is a text with its variables filled in. What stays unknown is written as package address expects.
type Value struct {
	Text string
	// Sources are the variables and holes that went into it, the outermost first.
	Sources []Source
	// Workloads are the deployments in which it holds. With none, it is not tied to any.
	Workloads []*directory.Workload
	// Envs is empty when it holds in all environments.
	Envs []string
}

// Workload returns the first of the deployments in which the value holds, or nil.
func (v Value) Workload() *directory.Workload {
	if len(v.Workloads) == 0 {
		return nil
	}
	return v.Workloads[0]
}

// Source is a part of a text that is not literal.
type Source struct {
	Kind signal.PartKind
	// Sample says that the value only shows what a real one looks like.
	Sample bool
	Name   string
	// Start is the offset in the Value's Text at which it begins.
	Start int
	// At is the evidence of its value; empty when it has none, or only its default.
	At string
}

// Resolver fills in texts for one service. It is not safe for concurrent use.
type Resolver struct {
	service *directory.Service
	views   []view
	// used holds the folded names of the variables that Resolve has met.
	used   map[string]bool
	filler filler
}

// view is one configuration of a service.
type view struct {
	env      string
	workload *directory.Workload
	layers   []*layer
	// profile marks a view that counts only where a layer of its own env gives a value.
	profile bool
}

// layer is a deploy.Layer with its settings by folded key.
type layer struct {
	*deploy.Layer
	keys  []string
	index map[string]int
}

func newLayer(from *deploy.Layer) *layer {
	l := &layer{Layer: from, keys: make([]string, len(from.Settings))}
	if len(l.keys) >= indexedFrom {
		l.index = make(map[string]int, len(l.keys))
	}
	for i, setting := range from.Settings {
		if l.keys[i] = words.Fold(setting.Key); l.index != nil {
			l.index[l.keys[i]] = i
		}
	}
	return l
}

// indexedFrom is how many settings make a layer worth an index.
const indexedFrom = 16

// find returns the place of the last setting with a folded key.
func (l *layer) find(key string) (int, bool) {
	if l.index != nil {
		i, ok := l.index[key]
		return i, ok
	}
	for i, known := range slices.Backward(l.keys) {
		if known == key {
			return i, true
		}
	}
	return 0, false
}

// maxViews bounds the configurations of one service that are told apart.
const maxViews = 32

// All returns a Resolver for each service, by its ID.
func All(d *directory.Directory) []*Resolver {
	b := builder{directory: d, layers: map[*deploy.Layer]*layer{}}
	resolvers := make([]*Resolver, len(d.Services))
	for i, s := range d.Services {
		resolvers[i] = &Resolver{service: s, views: b.views(s), used: map[string]bool{}}
	}
	return resolvers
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

func (b builder) views(s *directory.Service) []view {
	own := b.indexed(s.Layers)
	for _, part := range s.Parts[min(1, len(s.Parts)):] {
		own = append(own, b.indexed(part.Unit.Layers)...)
	}
	var views []view
	for _, w := range s.Workloads {
		for _, env := range b.envsOf(w) {
			given := b.given(w, env)
			active := append(activeProfiles(slices.Concat(given, forEnvs(own))), env)
			views = append(views, view{env: env, workload: w, layers: slices.Concat(given, forEnvs(own, active...))})
		}
	}
	if len(views) == 0 {
		views = append(views, view{layers: forEnvs(own)})
	}
	for _, l := range own {
		if l.Env != "" && l.Env != "test" && !slices.ContainsFunc(views, func(v view) bool { return v.profile && v.env == l.Env }) {
			views = append(views, view{env: l.Env, profile: true, layers: forEnvs(own, l.Env)})
		}
	}
	return views[:min(len(views), maxViews)]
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
				layers = append(layers, taken(l, reference))
			}
		}
	}
	return layers
}

// taken returns what a reference takes from a layer of a ConfigMap.
func taken(from *layer, reference deploy.Reference) *layer {
	changed := *from.Layer
	changed.Shared = reference.Key == ""
	if reference.Key == "" && reference.As == "" {
		return &layer{Layer: &changed, keys: from.keys, index: from.index}
	}
	changed.Settings = nil
	for _, setting := range from.Settings {
		if reference.Key == "" {
			setting.Key = reference.As + setting.Key
		} else if setting.Key == reference.Key {
			setting.Key = cmp.Or(reference.As, setting.Key)
		} else {
			continue
		}
		changed.Settings = append(changed.Settings, setting)
	}
	return newLayer(&changed)
}

func forEnvs(layers []*layer, envs ...string) []*layer {
	return slices.DeleteFunc(slices.Clone(layers), func(l *layer) bool { return l.Env != "" && !slices.Contains(envs, l.Env) })
}

// activeProfiles reads the variable that selects profiles, such as SPRING_PROFILES_ACTIVE or NODE_ENV.
func activeProfiles(layers []*layer) []string {
	for _, l := range layers {
		for i, key := range l.keys {
			if strings.HasSuffix(key, "profilesactive") || strings.HasSuffix(key, "env") || strings.HasSuffix(key, "environment") {
				return strings.Split(strings.ToLower(directory.Stated(l.Settings[i].Value)), ",")
			}
		}
	}
	return nil
}

// Resolve returns the distinct values of a text.
func (r *Resolver) Resolve(text signal.Text) []Value {
	values := r.Peek(text)
	for _, value := range values {
		for _, source := range value.Sources {
			if source.Kind != signal.Hole {
				r.used[words.Fold(source.Name)] = true
			}
		}
	}
	return values
}

// Texts yields the texts that Resolve gives, and spares a literal the making of a Value.
func (r *Resolver) Texts(text signal.Text) iter.Seq[string] {
	return func(yield func(string) bool) {
		if len(text) == 1 && text[0].Kind == signal.Literal {
			yield(text[0].Name)
			return
		}
		for _, value := range r.Resolve(text) {
			if !yield(value.Text) {
				return
			}
		}
	}
}

// Peek is Resolve, but leaves the variables unused.
func (r *Resolver) Peek(text signal.Text) []Value {
	if len(text) == 1 && text[0].Kind == signal.Literal {
		return []Value{{Text: text[0].Name}}
	}
	if !slices.ContainsFunc(text, isConfigurable) {
		f := r.filled(text, nil)
		return []Value{{Text: string(f.out), Sources: f.sources}}
	}
	var values []Value
	var idle []string
	for i := range r.views {
		v := &r.views[i]
		f := r.filled(text, v)
		if v.profile && !f.fromProfile {
			idle = append(idle, v.env)
			continue
		}
		at := slices.IndexFunc(values, func(known Value) bool { return known.Text == string(f.out) })
		if at < 0 {
			at, values = len(values), append(values, Value{Text: string(f.out), Sources: f.sources})
		}
		if v.workload != nil {
			values[at].Workloads = append(values[at].Workloads, v.workload)
		}
		if len(r.views) > 1 {
			values[at].Envs = append(values[at].Envs, cmp.Or(v.env, DefaultEnv))
		}
	}
	for i := range values {
		if slices.Contains(values[i].Envs, DefaultEnv) {
			values[i].Envs = append(values[i].Envs, idle...)
		}
	}
	if len(values) == 1 {
		values[0].Envs = nil
	}
	return values
}

// filled writes a text out in one view. The result is valid until the next call.
func (r *Resolver) filled(text signal.Text, v *view) *filler {
	r.filler = filler{view: v, service: r.service, budget: maxParts, out: r.filler.out[:0], open: r.filler.open[:0]}
	r.filler.fill(text, 0)
	r.filler.dropSecrets()
	return &r.filler
}

func isConfigurable(part signal.Part) bool {
	return part.Kind != signal.Literal && part.Kind != signal.Hole && part.Kind != signal.Slash
}

// Used says whether a text given to Resolve has read the variable.
func (r *Resolver) Used(name string) bool { return r.used[words.Fold(name)] }

// Setting is a setting that a service is given.
type Setting struct {
	*signal.Setting
	File string
	// Deployed says that a deployment file gives it, and Shared that other services may get it too.
	Deployed, Shared bool
	kind             signal.ConfigKind
}

// At is the evidence of the setting.
func (s Setting) At() string { return deploy.Cite(s.File, s.Line) }

// Text is the variable that reads the setting, so that stronger layers can override it.
func (s Setting) Text() signal.Text { return signal.Text{{Kind: signal.Variable, Name: s.Key}} }

// Settings returns the wanted settings of all views, one for each key.
func (r *Resolver) Settings(wanted func(Setting) bool) []Setting {
	var found []Setting
	seen := map[string]bool{}
	for _, v := range r.views {
		for _, l := range v.layers {
			deployed := v.workload != nil && !slices.ContainsFunc(r.service.Layers, func(own deploy.Layer) bool { return own.File == l.File })
			for i := range l.Settings {
				if setting := (Setting{&l.Settings[i], l.File, deployed, l.Shared, l.Kind}); wanted(setting) && !seen[l.keys[i]] {
					found, seen[l.keys[i]] = append(found, setting), true
				}
			}
		}
	}
	return found
}

// WithRole returns the settings that a framework takes up unasked in one of the given roles.
func (r *Resolver) WithRole(roles ...signal.Role) []Setting {
	return r.Settings(func(s Setting) bool { return slices.Contains(roles, s.Role) })
}
