package deploy

import (
	"slices"

	"estate/stacks/signal"
)

// markShared finds the settings that at least so many programs are given alike, by one line or by any.
// They say nothing of what any one of those needs.
func markShared(workloads []*Workload, least int, byOneLine bool) {
	type given struct {
		file, key, value string
		line             int
	}
	keyOf := func(layer Layer, setting signal.Setting) given {
		if !byOneLine {
			setting.Line = 0
		}
		return given{layer.File, setting.Key, setting.Value.String(), setting.Line}
	}
	type user struct {
		given
		program string
	}
	counts, seen := map[given]int{}, map[user]bool{}
	for _, w := range workloads {
		for _, layer := range w.Layers {
			for i := 0; i < len(layer.Settings) && !layer.Own && !layer.Shared; i++ {
				if one := (user{keyOf(layer, layer.Settings[i]), w.Image + w.Dockerfile}); !seen[one] {
					seen[one] = true
					counts[one.given]++
				}
			}
		}
	}
	for _, w := range workloads {
		var layers []Layer
		for _, layer := range w.Layers {
			isShared := func(setting signal.Setting) bool { return counts[keyOf(layer, setting)] >= least }
			if !layer.Shared && slices.ContainsFunc(layer.Settings, isShared) {
				own := layer
				own.Settings = slices.DeleteFunc(slices.Clone(layer.Settings), isShared)
				layers, layer.Shared = append(layers, own), true
			}
			layers = append(layers, layer)
		}
		w.Layers = layers
	}
}
