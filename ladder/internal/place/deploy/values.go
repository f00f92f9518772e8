package deploy

import (
	"path"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// values are what a deployment tool fills in before anything runs.
type values map[string]value

type value struct {
	signal.Setting
	file string
}

const (
	maxDepth = 8
	// maxParts stops values that multiply each other.
	maxParts = 64
)

func (v values) add(file string, settings []signal.Setting) {
	for _, setting := range settings {
		v[setting.Key] = value{setting, file}
	}
}

// valuesIn gathers the files of one kind in a folder: samples, then the general ones, then those for env.
func (p *planner) valuesIn(dir string, kind signal.ConfigKind, env string) values {
	found := values{}
	for _, wanted := range []func(signal.Config) bool{
		func(c signal.Config) bool { return c.Sample },
		func(c signal.Config) bool { return !c.Sample && c.Env == "" },
		func(c signal.Config) bool { return !c.Sample && c.Env != "" && c.Env == env },
	} {
		for _, file := range p.byDir[dir] {
			for _, config := range file.Configs {
				if config.Kind == kind && wanted(config) {
					found.add(p.inWorkspace(file.Path), config.Settings)
				}
			}
		}
	}
	return found
}

// fill replaces the variables that have a value.
func (v values) fill(text signal.Text) signal.Text {
	budget := maxParts
	return v.appendFilled(nil, text, 0, &budget)
}

func (v values) appendFilled(filled, text signal.Text, depth int, budget *int) signal.Text {
	for _, part := range text {
		known := v[part.Name].Value
		switch *budget--; {
		case part.Kind != signal.Variable || depth > maxDepth || *budget < 0:
			filled = append(filled, part)
		case len(known) > 0:
			filled = v.appendFilled(filled, known, depth+1, budget)
		case len(part.Default) > 0:
			filled = v.appendFilled(filled, part.Default, depth+1, budget)
		default:
			filled = append(filled, part)
		}
	}
	return filled
}

// name returns a filled text if all of it is known, and otherwise "".
func (v values) name(text signal.Text) string {
	if name := v.fill(text).String(); !strings.Contains(name, "{") {
		return name
	}
	return ""
}

// image returns the last element of an image's name, which a registry that is not known leaves readable.
func (v values) image(text signal.Text) string {
	name, _, _ := strings.Cut(path.Base(v.fill(text).String()), ":")
	if i := strings.LastIndexByte(name, '}'); i >= 0 {
		name = name[i+1:]
	}
	if name == "." || strings.Contains(name, "{") {
		return ""
	}
	return name
}

func (v values) settings(list []signal.Setting) []signal.Setting {
	if len(v) == 0 {
		return list
	}
	filled := make([]signal.Setting, len(list))
	for i, setting := range list {
		setting.Value = v.fill(setting.Value)
		filled[i] = setting
	}
	return filled
}

// publisher returns who publishes an image on a registry that anyone can use, or "".
func (v values) publisher(text signal.Text) string {
	const registries words.Set = " docker.io index.docker.io quay.io ghcr.io mcr.microsoft.com registry.k8s.io docker.elastic.co "
	names := strings.Split(v.name(text), "/")
	if registries.Has(names[0]) {
		names = names[1:]
	}
	switch {
	case len(names) == 0 || names[0] == "" || strings.ContainsAny(names[0], ".:"):
		return ""
	case len(names) == 1:
		return "library"
	}
	return strings.ToLower(names[0])
}
