package layout

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// programs returns the folders that are deployed apart from each other, in order.
func (t *tree) programs() []*folder {
	candidates := map[string]*folder{}
	for _, f := range t.sorted {
		if t.isDeployable(f) {
			candidates[f.dir] = f
		}
	}
	inner := map[*folder][]*folder{}
	var outermost []*folder
	for _, f := range t.sorted {
		if candidates[f.dir] == nil {
			continue
		}
		if outer := innermost(candidates, path.Dir(f.dir)); outer != nil && outer != f {
			inner[outer] = append(inner[outer], f)
		} else {
			outermost = append(outermost, f)
		}
	}
	var found []*folder
	for _, f := range outermost {
		found = append(found, t.unnest(f, inner)...)
	}
	return found
}

func (t *tree) isDeployable(f *folder) bool {
	traits := f.traits()
	inside := t.under(f.dir)
	switch {
	case traits.Orchestrator:
		return false
	case f.built, f.mounted:
		return true
	case len(f.images) > 0:
		return len(f.manifests) > 0 || slices.ContainsFunc(inside, isProgramSource) ||
			slices.ContainsFunc(inside, isGatewayConfig) || isWebServerImage(f.images[0].Image)
	case len(f.manifests) == 0, isTool(f.dir):
		return false
	case traits.Ship == "client":
		return !f.used
	case t.isVariant(f):
		return false
	case f.sources == 0 && (f.isWorkspace() || f.dir == "." || !traits.Runnable && traits.Server == ""):
		return false
	case f.used || traits.Library && !traits.Runnable:
		return f.main && (traits.Runnable || t.isNamedInDeployment(f))
	}
	return traits.Runnable || f.main || traits.Server != "" && !t.isPlugIn(f) || traits.Browser || t.isNamedInDeployment(f)
}

// isPlugIn says whether a module with no start of its own is one of a build in which another has one.
func (t *tree) isPlugIn(f *folder) bool {
	build := innermost(t.folders, path.Dir(f.dir))
	if f.dir == "." || !build.isWorkspace() || f.manifests[0].Manifest.Ecosystem != "maven" {
		return false
	}
	if build.starts == nil {
		starts := slices.ContainsFunc(t.under(build.dir), func(file signal.File) bool { return file.Code != nil && file.Code.Main })
		build.starts = &starts
	}
	return *build.starts
}

// isVariant says whether a project is only another build file, and perhaps settings, for one of the same name that has the code.
func (t *tree) isVariant(f *folder) bool {
	return !f.main && t.withCode[path.Base(f.dir)] && !slices.ContainsFunc(t.under(f.dir), isSource)
}

func isTool(dir string) bool { return toolFolders.HasAny(strings.Split(strings.ToLower(dir), "/")) }

func (t *tree) isNamedInDeployment(f *folder) bool {
	return f.dir != "." && t.deployed[words.Fold(path.Base(f.dir))]
}

// unnest decides which of the candidates inside outer are part of it, and whether it is then a program itself.
func (t *tree) unnest(outer *folder, inner map[*folder][]*folder) []*folder {
	var all, apart []*folder
	for _, f := range inner[outer] {
		all = append(all, t.unnest(f, inner)...)
	}
	hasCode := outer.sources > 0
	if len(all) == 1 && !hasCode && (all[0].sources > 0 || outer.dir == ".") {
		outer.images = append(outer.images, all[0].images...)
		if outer.dir == "." {
			return all
		}
		if len(outer.manifests) == 0 {
			outer.runs = all[0].home()
		}
		return []*folder{outer}
	}
	for _, f := range all {
		if t.standsApart(f, outer, all) {
			apart = append(apart, f)
		}
	}
	if len(apart) > 1 && !t.runsBesideItsParts(outer) {
		return apart
	}
	return append([]*folder{outer}, apart...)
}

func (t *tree) standsApart(f, outer *folder, all []*folder) bool {
	shipped := f.built || f.mounted ||
		len(f.images) > 0 && (len(f.manifests) > 0 || f.main || t.isNamedInDeployment(f)) && (f.sources > 0 || t.isNamedInDeployment(f))
	switch {
	case f.mounted && !f.built && len(f.images)+f.sources == 0 && outer.sources > 0 &&
		len(outer.manifests) > 0 && (outer.dir != "." || len(all) == 1):
		return false // the web server in front of a program is part of it
	case outer.traits().Ship == "client":
		return shipped || f.traits().Server != "" && f.traits().Ship == "" && f.main
	case f.sources == 0 && len(outer.images) > 0 && outer.dir != ".":
		return shipped
	case shipped, outer.sources == 0, f.traits().Ship == "client":
		return true
	}
	// One weak sign is a part of the program around it, such as its web pages. Several are a monorepo.
	weak := 0
	for _, other := range all {
		if len(other.manifests) > 0 {
			weak++
		}
	}
	return len(f.manifests) > 0 && weak > 1 && (outer.dir == "." || len(outer.images) == 0 || weak > 2 && outer.isWorkspace())
}

// runsBesideItsParts tells a program that holds others from the root of a monorepo.
func (t *tree) runsBesideItsParts(outer *folder) bool {
	traits := outer.traits()
	return outer.sources > 0 && (outer.main && len(outer.images) > 0 || traits.Ship == "client" ||
		!outer.isWorkspace() && (traits.Server != "" || t.startsAtTop(outer)) && !t.sharesManifest(outer))
}

// startsAtTop says that a project's main file lies beside its manifest.
func (t *tree) startsAtTop(f *folder) bool {
	return len(f.manifests) > 0 && slices.ContainsFunc(t.under(f.dir), func(file signal.File) bool {
		return file.Code != nil && file.Code.Main && DirOf(file.Path) == f.dir && strings.HasPrefix(path.Base(file.Path), "main.")
	})
}

func (f *folder) isWorkspace() bool {
	return slices.ContainsFunc(f.manifests, func(file signal.File) bool { return len(file.Manifest.Members) > 0 })
}

// sharesManifest says whether programs inside outer are built from its manifest.
func (t *tree) sharesManifest(outer *folder) bool {
	return slices.ContainsFunc(t.sorted, func(f *folder) bool {
		hasOwn := slices.ContainsFunc(f.manifests, func(file signal.File) bool { return !file.Manifest.Shares })
		return f != outer && f.main && !hasOwn && Within(f.dir, outer.dir)
	})
}

// noteSiblings finds the programs that have no build file yet, by their lying beside two or more that have an image.
func (t *tree) noteSiblings() {
	shipped := map[string]int{}
	for _, f := range t.folders {
		if f.dir != "." && len(f.images) > 0 {
			shipped[DirOf(f.dir)]++
		}
	}
	for _, file := range t.files {
		dir := DirOf(file.Path)
		if file.Code == nil || !file.Code.Main || dir == "." || shipped[DirOf(dir)] < 2 || isTool(dir) ||
			!strings.HasPrefix(path.Base(file.Path), "main.") {
			continue
		}
		if around := innermost(t.folders, dir); len(around.manifests)+len(around.images) == 0 {
			t.folder(dir).built = true
		}
	}
}
