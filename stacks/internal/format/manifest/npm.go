package manifest

import (
	"cmp"
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// PackageJSON reads package.json.
func PackageJSON(f *format.File) error {
	p := start(f, "npm")
	root, err := tree.JSON(f.Text)
	p.describe(root)
	p.Members = append(root.Texts("workspaces"), root.Texts("workspaces", "packages")...)
	p.Entry = cmp.Or(root.Text("source"), exported(root.Get("exports")), root.Text("module"), root.Text("main"))
	p.markKeys(root, "bin", "main", "exports", "types", "typings", "files", "publishConfig", "peerDependencies", "browserslist", "workspaces")
	for _, section := range []string{"dependencies", "peerDependencies", "optionalDependencies", "devDependencies"} {
		for _, item := range root.Each(section) {
			p.depend(npmDependency(item, section == "devDependencies"))
		}
	}
	p.noteFetched()
	readScripts(f, root.Each("scripts"))
	if proxy := root.Get("proxy"); proxy != nil {
		gateway.DevProxyTable(f, proxy)
	}
	return err
}

// exported finds the main file in an exports field, which may nest by subpath and condition.
func exported(node *tree.Node) string {
	if !node.Is(tree.Map) {
		return node.Text()
	}
	return exported(cmp.Or(node.Get("."), node.Get("source"), node.Get("import"), node.Get("default"), node.Get("require")))
}

func npmDependency(item *tree.Node, dev bool) signal.Dependency {
	dependency := signal.Dependency{Name: item.Key, Dev: dev, Line: item.Line}
	switch scheme, rest, _ := strings.Cut(item.Value, ":"); {
	case scheme == "file" || scheme == "link" || scheme == "portal":
		dependency.Path = rest
	case scheme == "github":
		dependency.URL = "https://github.com/" + rest
	case format.HasAnyPrefix(scheme, "git", "http"):
		dependency.URL = strings.TrimPrefix(item.Value, "git+")
	default:
		dependency.Version = item.Value
	}
	return dependency
}

// readScripts marks the scripts, and takes the variables that those which start the program set.
func readScripts(f *format.File, scripts []*tree.Node) {
	for _, script := range scripts {
		f.Mark("script", script.Key)
		var entries []tree.Entry
		for _, word := range value.Words(script.Value) {
			if name, assigned, ok := strings.Cut(word, "="); ok && name == strings.ToUpper(name) && !strings.HasPrefix(name, "-") {
				entries = append(entries, tree.Entry{Key: name, Value: assigned, Line: script.Line})
			}
		}
		switch script.Key {
		case "start":
			f.Configure(signal.Config{Kind: signal.LaunchEnv, Settings: value.Shell.Settings(entries)})
		case "dev", "serve", "start:dev":
			f.Configure(signal.Config{Kind: signal.LaunchEnv, Env: "dev", Settings: value.Shell.Settings(entries)})
		}
	}
}

// NxProject reads the project.json of an application in an Nx workspace, which may have no package.json of its own.
func NxProject(f *format.File) error {
	if !f.Has("projectType") {
		return nil
	}
	root, err := tree.JSON(f.Text)
	if root.Text("projectType") != "application" {
		return err
	}
	p := start(f, "npm")
	p.Shares = true
	p.Mark("product", "application")
	for _, target := range root.Each("targets") {
		if plugin, _, _ := strings.Cut(target.Text("executor"), ":"); plugin != "" {
			p.Mark("plugin", plugin)
		}
	}
	return err
}

// PnpmWorkspace reads pnpm-workspace.yaml.
func PnpmWorkspace(f *format.File) error {
	root, err := tree.YAML(f.Text)
	p := start(f, "npm")
	p.Auxiliary, p.Members = true, root.Texts("packages")
	return err
}

// TSConfig reads the import aliases of tsconfig.json and jsconfig.json.
func TSConfig(f *format.File) error {
	if !f.Has("baseUrl", "paths") {
		return nil
	}
	root, err := tree.JSON(f.Text)
	p := start(f, "npm")
	p.Auxiliary = true
	base := root.Text("compilerOptions", "baseUrl")
	for _, alias := range root.Each("compilerOptions", "paths") {
		for _, target := range alias.Texts() {
			folder := strings.TrimSuffix(path.Join(base, target), "*")
			p.Aliases = append(p.Aliases, signal.ImportAlias{Prefix: strings.TrimSuffix(alias.Key, "*"), Path: cmp.Or(folder, "./")})
		}
	}
	if base != "" {
		p.Aliases = append(p.Aliases, signal.ImportAlias{Path: path.Clean(base) + "/"})
	}
	return err
}
