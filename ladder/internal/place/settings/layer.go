package settings

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// layer is a deploy.Layer with its settings by folded key.
type layer struct {
	*deploy.Layer
	keys  []string
	index map[string]int
	// all lists the places of its settings, telling those with a role or a kind, and selecting those that choose profiles.
	all, telling, selecting []int
}

// indexedFrom is how many settings make a layer worth an index.
const indexedFrom = 16

func newLayer(from *deploy.Layer) *layer {
	l := &layer{Layer: from, keys: make([]string, len(from.Settings)), all: make([]int, len(from.Settings))}
	if len(l.keys) >= indexedFrom {
		l.index = make(map[string]int, len(l.keys))
	}
	for i, setting := range from.Settings {
		key := words.Fold(setting.Key)
		if l.keys[i], l.all[i] = key, i; l.index != nil {
			l.index[key] = i
		}
		if setting.Role != signal.NoRole || setting.Kind != "" {
			l.telling = append(l.telling, i)
		}
		if strings.Contains(key, "profile") || strings.HasSuffix(key, "env") || strings.HasSuffix(key, "environment") {
			l.selecting = append(l.selecting, i)
		}
	}
	return l
}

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

// taken returns what a reference takes from a layer of a ConfigMap.
func (l *layer) taken(reference deploy.Reference) *layer {
	changed := *l.Layer
	changed.Shared, changed.Settings = reference.Key == "", nil
	switch {
	case reference.Key != "":
		if i, ok := l.find(words.Fold(reference.Key)); ok {
			changed.Settings = []signal.Setting{l.Settings[i]}
			changed.Settings[0].Key = cmp.Or(reference.As, reference.Key)
		}
	case reference.As != "":
		for _, setting := range l.Settings {
			setting.Key = reference.As + setting.Key
			changed.Settings = append(changed.Settings, setting)
		}
	default:
		whole := *l
		changed.Settings, whole.Layer = l.Settings, &changed
		return &whole
	}
	return newLayer(&changed)
}
