package helm

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"estate/stacks/signal"
)

// FileMark comes before the path of a file that a template asked for and that has signals of its own, in place of its text.
const FileMark = "estate-file:"

// files is .Files: those of the chart, by their paths in it. Templates call its methods by name.
type files map[string]string

func filesOf(chart *signal.Bundle) files {
	all := files{}
	for _, t := range chart.Templates {
		if strings.HasPrefix(t.Path, "templates/") {
			continue
		}
		if all[t.Path] = t.Text; t.Text == "" {
			all[t.Path] = FileMark + path.Join(chart.Dir, t.Path)
		}
	}
	return all
}

func (f files) Get(name string) string      { return f[path.Clean(name)] }
func (f files) GetBytes(name string) string { return f.Get(name) }
func (f files) Lines(name string) list      { return listOf(strings.Split(f.Get(name), "\n")) }
func (f files) AsSecrets() string           { return "" }

func (f files) Glob(pattern string) files {
	found := maps.Clone(f)
	maps.DeleteFunc(found, func(name, _ string) bool {
		return !doublestar.MatchUnvalidated(pattern, name) && !doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, "**", "**/*"), name)
	})
	return found
}

func (f files) AsConfig() string {
	entries := dict{}
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entries[path.Base(name)] = f[name]
	}
	return toYAML(entries)
}

// apiVersions is .Capabilities.APIVersions, for a recent cluster with any add-on, but not OpenShift.
type apiVersions struct{}

func (apiVersions) Has(version string) bool { return !strings.Contains(version, "openshift") }

type kubeVersion struct{ Version, GitVersion, Major, Minor string }

func (v kubeVersion) String() string { return v.Version }

func capabilities() dict {
	return dict{
		"APIVersions": apiVersions{}, "KubeVersion": kubeVersion{"v1.33.0", "v1.33.0", "1", "33"},
		"HelmVersion": dict{"Version": "v3.18.0"},
	}
}
