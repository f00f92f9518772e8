package deploy

import (
	"maps"
	"slices"
	"strings"

	"estate/stacks/signal"
)

const (
	// entryMark follows the key of a map or list in the values, and stands for the entry that a loop is at.
	entryMark = "[]"
	// maxRounds stops the loops of one template that multiply each other.
	maxRounds = 5000
)

// addTemplate puts the objects of a chart's template into the plan, those in a loop once for each entry.
func (h *installer) addTemplate(file signal.File, s site) {
	parts := map[string]*signal.Signals{}
	part := func(names ...signal.Text) *signal.Signals {
		loop := innermostLoop(slices.Concat(names...))
		if parts[loop] == nil {
			parts[loop] = &signal.Signals{Deployment: &signal.Deployment{Platform: signal.HelmTemplate}}
		}
		return parts[loop]
	}
	for _, w := range file.Deployment.Workloads {
		d := part(w.Name, w.Image).Deployment
		d.Workloads = append(d.Workloads, w)
	}
	for _, service := range file.Deployment.Services {
		d := part(service.Name).Deployment
		d.Services = append(d.Services, service)
	}
	for _, m := range file.Deployment.ConfigMaps {
		if _, isHelper := s.blocks[m.Name.String()]; !isHelper {
			d := part(m.Name).Deployment
			d.ConfigMaps = append(d.ConfigMaps, m)
		}
	}
	for _, rule := range file.Forwards {
		signals := part(rule.Upstream, signal.Braces.Parse(rule.Path+strings.Join(rule.Hosts, "")))
		signals.Forwards = append(signals.Forwards, rule)
	}
	h.loopRounds = 0
	for _, loop := range slices.Sorted(maps.Keys(parts)) {
		h.rounds(s.values, "", loop, func() { h.add(signal.File{Path: file.Path, Signals: parts[loop]}, s) })
	}
}

// innermostLoop returns the longest key in a text that ends with entryMark, or "".
func innermostLoop(text signal.Text) (loop string) {
	for _, part := range text {
		found := innermostLoop(part.Default)
		if end := strings.LastIndex(part.Name, entryMark); end >= 0 && part.Kind == signal.Variable {
			found = part.Name[max(0, strings.Index(part.Name[:end], valuesPrefix)) : end+len(entryMark)]
		}
		if len(found) > len(loop) {
			loop = found
		}
	}
	return loop
}

// rounds calls do for each entry of the loops in rest, with the entry's values also filed under entryMark.
func (h *installer) rounds(v values, outer, rest string, do func()) {
	list, rest, isLoop := strings.Cut(rest, entryMark)
	if !isLoop {
		do()
		return
	}
	at := outer + list + entryMark
	entries := v.entries(outer + list)
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		if h.loopRounds++; h.loopRounds > maxRounds || entries[key][".enabled"].Value.String() == "false" {
			continue
		}
		v["key"+at] = literal(key)
		for below, found := range entries[key] {
			v[at+below] = found
		}
		h.rounds(v, at, rest, do)
		for below := range entries[key] {
			delete(v, at+below)
		}
	}
}

// entries returns the values of each entry of a map or list, by the rest of their keys.
func (v values) entries(of string) map[string]values {
	found := map[string]values{}
	for name, held := range v {
		rest, ok := strings.CutPrefix(name, of)
		if !ok || len(rest) < 2 || rest[0] != '.' && rest[0] != '[' || strings.HasPrefix(rest, entryMark) {
			continue
		}
		end := 1 + strings.IndexAny(rest[1:]+".", ".[")
		key := strings.TrimSuffix(rest[1:end], "]")
		if found[key] == nil {
			found[key] = values{}
		}
		found[key][rest[end:]] = held
	}
	return found
}
