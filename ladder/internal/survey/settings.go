package survey

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/layout"
	"estate/stacks/signal"
)

// addSettings gathers a unit's settings in the order in which they outrank each other.
func (s surveyor) addSettings(unit *Unit, from layout.Unit) {
	add := func(file signal.File, shared bool) {
		// Of the documents in one file, a later one overrides an earlier.
		for _, config := range slices.Backward(file.Configs) {
			if config.Kind != signal.TerraformValues && config.Kind != signal.StrayConfig && len(config.Settings) > 0 {
				unit.Layers = append(unit.Layers, deploy.Layer{File: path.Join(s.repo.Path, file.Path), Config: config, Shared: shared})
			}
		}
	}
	for _, file := range slices.Concat(from.Own, from.Borrowed) {
		if file.Image == nil && !s.isLoose(file) {
			add(file, !layout.Within(file.Path, from.Dir))
		}
	}
	for _, file := range from.Images {
		add(file, false)
	}
	for _, file := range s.divided.Unowned {
		if len(file.Configs) > 0 && file.Configs[0].Kind == signal.EnvFile && layout.Within(from.Dir, layout.DirOf(file.Path)) {
			add(file, true)
		}
	}
	nameDeployments(unit.Layers)
	slices.SortStableFunc(unit.Layers, func(a, b deploy.Layer) int { return weakness(a) - weakness(b) })
}

func stemOf(file string) string {
	return strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// variablesFile is that in which node-config names the variables that outrank its other files.
const variablesFile = "custom-environment-variables"

// nameDeployments takes each file beside config/default for that of the environment which it is named after, as node-config does.
func nameDeployments(layers []deploy.Layer) {
	withDefault := map[string]bool{}
	for _, layer := range layers {
		if stemOf(layer.File) == "default" {
			withDefault[path.Dir(layer.File)] = true
		}
	}
	for i, layer := range layers {
		stem := stemOf(layer.File)
		if withDefault[path.Dir(layer.File)] && layer.Kind == signal.AppConfig && layer.Env == "" && stem != "default" &&
			stem != variablesFile {
			layers[i].Env = stem
		}
	}
}

// weakness orders layers: the environment outranks a config file, and a profile the settings for all. Then, as in Spring,
// a file outside the package outranks one in it, one in config/ the others, and properties YAML.
func weakness(layer deploy.Layer) int {
	rank, isFile := 0, layer.Kind == signal.AppConfig
	isOutside := strings.HasPrefix(path.Base(layer.File), "application") && path.Base(path.Dir(layer.File)) == "config" &&
		!strings.Contains(layer.File, "/src/")
	for _, weaker := range []bool{
		layer.Sample, layer.Shared, layer.Kind == signal.LooseConfig, isFile, isFile && stemOf(layer.File) != variablesFile,
		isFile && !isOutside, layer.Env == "", layer.Kind == signal.EnvFile,
		isFile && strings.HasPrefix(path.Base(layer.File), "bootstrap"),
		isFile && IsForAll(layer.File) && !strings.Contains(layer.File, "/config/"), isFile && IsForAll(layer.File) &&
			path.Ext(layer.File) != ".properties",
	} {
		if rank *= 2; weaker {
			rank++
		}
	}
	return rank
}

// configRepos finds the folders that hold a settings file for each of several applications.
func configRepos(files []signal.File) map[string]bool {
	counts := map[string]int{}
	hasCode := slices.ContainsFunc(files, func(file signal.File) bool { return file.Code != nil })
	for _, file := range files {
		if len(file.Configs) > 0 && (file.Configs[0].Kind == signal.LooseConfig || !hasCode && isSpringFile(file)) {
			counts[layout.DirOf(file.Path)]++
		}
	}
	found := map[string]bool{}
	for dir, count := range counts {
		found[dir] = (count > 1 || !hasCode) && !strings.HasSuffix(dir, "/resources")
	}
	return found
}

func (s surveyor) isLoose(file signal.File) bool {
	if len(file.Configs) == 0 || !s.configRepos[layout.DirOf(file.Path)] {
		return false
	}
	return file.Configs[0].Kind == signal.LooseConfig || isSpringFile(file)
}

// isSpringFile says whether a config server could hand out a file that its own words do not show to be Spring's.
func isSpringFile(file signal.File) bool {
	kind := file.Configs[0].Kind
	return kind == signal.StrayConfig || kind == signal.AppConfig && (IsForAll(file.Path) || path.Ext(file.Path) == ".properties")
}

// IsForAll says whether a file of a config repository is the one that every application gets.
func IsForAll(file string) bool { return strings.HasPrefix(path.Base(file), "application") }

func (s surveyor) loose() []Loose {
	var found []Loose
	for _, file := range s.divided.Files {
		if len(file.Configs) == 0 || !s.isLoose(file) && file.Configs[0].Kind != signal.LooseConfig {
			continue
		}
		loose := Loose{File: file.Path}
		for _, config := range slices.Backward(file.Configs) {
			loose.Layers = append(loose.Layers, deploy.Layer{File: path.Join(s.repo.Path, file.Path), Config: config, Shared: IsForAll(file.Path)})
		}
		for _, rule := range file.Forwards {
			loose.Forwards = append(loose.Forwards, Forward{Forward: rule, File: file.Path})
		}
		found = append(found, loose)
	}
	return found
}
