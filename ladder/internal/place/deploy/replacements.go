package deploy

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

func valueIn(layers []Layer, key string) signal.Text {
	for _, layer := range layers {
		for _, setting := range slices.Backward(layer.Settings) {
			if setting.Key == key {
				return setting.Value
			}
		}
	}
	return nil
}

// source returns what is to be copied, or nil if it is not known.
func (b *build) source(copied signal.FieldCopy) signal.Text {
	isAimed := aim(copied.From)
	for _, m := range b.maps {
		if copied.FromKey != "" && isAimed(m.identity) {
			return valueIn(m.Layers, copied.FromKey)
		}
	}
	for _, host := range b.hosts {
		if copied.FromKey == "" && isAimed(host.identity) {
			return signal.Plain(host.name())
		}
	}
	return nil
}

// replace carries out one of Kustomize's replacements.
func (b *build) replace(copied signal.FieldCopy, file string) {
	text, isAimed := b.source(copied), aim(copied.To)
	if text == nil {
		return
	}
	replaced := func(layers []Layer) []Layer {
		setting := signal.Setting{Key: copied.ToKey, Value: text, Line: copied.Line}
		if copied.Delimiter != "" {
			pieces := strings.Split(valueIn(layers, copied.ToKey).String(), copied.Delimiter)
			// An index outside the pieces adds one at that end.
			start, end := max(0, min(copied.Index, len(pieces))), max(0, min(copied.Index+1, len(pieces)))
			setting.Value = signal.Braces.Parse(strings.Join(slices.Replace(pieces, start, end, text.String()), copied.Delimiter))
		}
		own := Layer{File: file, Config: signal.Config{Settings: []signal.Setting{setting}}}
		return append([]Layer{own}, withoutKeys(layers, map[string]bool{copied.ToKey: true})...)
	}
	for i := range b.pods {
		if p := &b.pods[i]; isAimed(p.identity) && slices.Contains(p.variables, copied.ToKey) {
			p.Layers = replaced(p.Layers)
		}
	}
	for i := range b.maps {
		if m := &b.maps[i]; copied.To.Kind == "ConfigMap" && isAimed(m.identity) {
			m.Layers = replaced(m.Layers)
		}
	}
}

func (b *build) valuesOfVars() values {
	found := values{}
	for _, copied := range b.vars {
		found[copied.Variable] = value{Setting: signal.Setting{Value: b.source(copied)}}
	}
	return found
}

func (v values) layers(layers []Layer) []Layer {
	layers = slices.Clone(layers)
	for i := range layers {
		layers[i].Settings = v.settings(layers[i].Settings)
	}
	return layers
}
