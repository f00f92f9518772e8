package settings

import "estate/stacks/secret"

// dropSecrets filters what has been written: settings that were harmless apart may make a credential together.
func (f *filler) dropSecrets() {
	whole := string(f.out)
	cleaned := secret.CleanJoined(whole)
	if cleaned == whole {
		return
	}
	same := 0
	for same < min(len(whole), len(cleaned)) && whole[same] == cleaned[same] {
		same++
	}
	for i := range f.sources {
		if start := &f.sources[i].Start; *start > same {
			*start = max(same, *start+len(cleaned)-len(whole))
		}
	}
	f.out = append(f.out[:0], cleaned...)
}
