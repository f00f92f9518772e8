package deploy

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/helm"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

func (o objects) configMap(object *tree.Node) {
	m := signal.ConfigMap{Name: textAt(object, "metadata", "name"), Namespace: textAt(object, "metadata", "namespace"), Line: object.Line}
	if readData(&m, object.Each("data")); len(m.Settings)+len(m.From)+len(m.Forwards)+len(m.Values.Root.Items) > 0 {
		o.deployment().ConfigMaps = append(o.deployment().ConfigMaps, m)
	}
}

func readData(m *signal.ConfigMap, items []*tree.Node) {
	var entries []tree.Entry
	for _, item := range items {
		if file, ok := strings.CutPrefix(strings.TrimSpace(item.Value), helm.FileMark); ok {
			m.From = append(m.From, signal.EnvSource{Kind: signal.FromFile, Name: signal.Plain(file)})
		} else if strings.Contains(item.Value, "\n") || strings.HasSuffix(item.Key, ".properties") {
			entries = append(entries, embedded(m, item)...)
		} else {
			entries = append(entries, tree.Entry{Key: item.Key, Value: item.Value, Line: item.Line})
			m.Keys = append(m.Keys, value.Plain(item.Key))
		}
	}
	m.Settings = value.Braces.Settings(entries)
}

// embedded reads a file within a ConfigMap. One that does not parse is its application's concern.
func embedded(m *signal.ConfigMap, item *tree.Node) []tree.Entry {
	inner := format.New(item.Key, []byte(item.Value))
	var entries []tree.Entry
	switch {
	case gateway.IsNginx(inner):
		_ = gateway.Nginx(inner)
	case strings.HasPrefix(inner.Name, "caddyfile"):
		_ = gateway.Caddyfile(inner)
	case strings.HasPrefix(inner.Name, "haproxy"):
		_ = gateway.HAProxy(inner)
	case strings.HasSuffix(inner.Name, ".properties"):
		entries = config.PropertyDocuments(inner.Text)[0]
	case strings.HasSuffix(inner.Name, ".env"):
		entries = config.Assignments(inner.Text)
	case strings.HasPrefix(inner.Name, "values"):
		m.Values = inline(item).Inline
	case format.HasAnySuffix(inner.Name, ".yaml", ".yml", ".json") || inner.HasKey("static_resources:"):
		entries = embeddedYAML(inner)
	}
	for _, rule := range inner.Forwards {
		rule.Line += item.Line
		m.Forwards = append(m.Forwards, rule)
	}
	for i := range entries {
		entries[i].Line += item.Line
	}
	return entries
}

func embeddedYAML(f *format.File) []tree.Entry {
	read := gateway.Envoy
	switch {
	case f.HasKey("static_resources:"):
	case f.HasKey("_format_version:"):
		read = gateway.Kong
	case f.HasKey("http:") && f.Has("routers:"):
		read = gateway.TraefikFile
	case config.Named(f) || f.HasKey("spring:") || strings.HasPrefix(f.Name, "ocelot"):
		root, _ := tree.YAML(f.Text)
		return gateway.FromSettings(f, "", root.Flatten())
	default:
		return nil
	}
	root, _ := tree.YAML(f.Text)
	read(f, root)
	return nil
}
