package sniff

import (
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/helm"
	"estate/stacks/signal"
)

// isChartTemplate tells a file in a templates folder from those of Ansible, of CI pipelines and of web pages.
func isChartTemplate(f *format.File) bool {
	return f.Has("{{") && (f.Has(".Values", ".Release", ".Chart", `define "`) ||
		!f.Has("{%", "${{") && (f.Has(`include "`, `template "`) || f.Has("apiVersion") && f.Has("{{ .", "{{.", "{{-")))
}

// Template reads a .tpl file, which may hold a chart's helpers or be the template of any config.
func Template(f *format.File) error {
	switch inner := f.Stem(); {
	case f.Under("templates") && (strings.HasPrefix(inner, "_") && f.Has(`define "`) ||
		isChartTemplate(f) && f.Has(".Values", "apiVersion")):
		return helm.Template(f)
	case format.HasAnySuffix(inner, ".yaml", ".yml"):
		return YAML(f)
	case path.Ext(inner) == ".conf":
		return Conf(f)
	case strings.HasPrefix(inner, ".env"):
		return config.DotEnv(f)
	case gateway.IsNginx(f):
		return gateway.Nginx(f)
	}
	return nil
}

// OrTemplate reads a file with its own reader, unless it turns out to be a config that a chart fills in.
func OrTemplate(f *format.File, read format.Reader) error {
	err := read(f)
	isValues := f.Values != nil && (!f.Values.Doubtful || !f.Under("files", "config", "configs", "conf"))
	if f.Deployment != nil || isValues || f.Manifest != nil || f.Contract != nil || strings.HasPrefix(f.Name, "readme") ||
		f.Summary != "" ||
		f.Under("templates") || !helm.IsTemplate(f) {
		return err
	}
	f.Signals = signal.Signals{}
	return helm.Template(f)
}

func isValues(f *format.File) bool {
	return strings.HasPrefix(f.Name, "values") || format.HasAnySuffix(strings.TrimSuffix(f.Stem(), ".yaml"), "-values", ".values",
		"_values") ||
		f.Under("values")
}

// maxDoubtful is the size up to which a YAML file of no known kind may be values.
const maxDoubtful = 32 << 10

// mayBeValues goes by the folders in which people keep what they hand to Helm.
func mayBeValues(f *format.File) bool {
	if len(f.Text) > maxDoubtful || f.HasKey("- ", "jobs:", "steps:", "stages:", "spring:") || f.Under("src", "templates") {
		return false
	}
	return config.EnvOf(f) != "" || f.Has("nameOverride:", "replicaCount:") || strings.Contains(strings.ToLower(f.Path), "helm") ||
		f.Under("chart", "charts", "deploy", "deployment", "deployments", "k8s", "kubernetes", "env", "envs", "environments", "overrides",
			"argocd", "gitops", "releases", "clusters", "tenants", "apps")
}
