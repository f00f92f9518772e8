package layout

import (
	"maps"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// functionFolders hold the functions of one service. A template whose functions lie elsewhere may deploy several services.
const functionFolders words.Set = " src source function functions lambda lambdas handler handlers cmd "

// noteBuilt notes that a deployment file builds a folder: as a program, or as a function of the service that the file deploys.
func (t *tree) noteBuilt(dir string, file signal.File) {
	base := DirOf(file.Path)
	first, _, _ := strings.Cut(strings.TrimPrefix(dir, base+"/"), "/")
	if file.Deployment.Platform != signal.Serverless || dir == base || !Within(dir, base) || !functionFolders.Has(strings.ToLower(first)) {
		t.folder(dir).built = true
		return
	}
	if t.stacks == nil {
		t.stacks = map[string]string{}
	}
	t.stacks[dir] = base
}

// joinStacks makes one program of a template's folder and its functions, though each may have a manifest of its own.
func (t *tree) joinStacks() {
	for _, dir := range slices.Sorted(maps.Keys(t.stacks)) {
		part := t.folders[dir]
		if part != nil && slices.ContainsFunc(part.manifests, hasSiblings) {
			part.built = true
			continue
		}
		whole := t.folder(t.stacks[dir])
		if whole.built = true; part == nil {
			continue
		}
		whole.manifests = append(whole.manifests, part.manifests...)
		delete(t.folders, dir)
		for _, manifest := range part.manifests {
			if name := strings.ToLower(manifest.Manifest.Name); name != "" {
				t.packages[name] = whole
			}
		}
	}
}

// hasSiblings says whether a project is built from other projects of the repository, among which it is a program of its own.
func hasSiblings(manifest signal.File) bool {
	return slices.ContainsFunc(manifest.Manifest.Dependencies, func(d signal.Dependency) bool { return d.Path != "" && !d.Dev })
}
