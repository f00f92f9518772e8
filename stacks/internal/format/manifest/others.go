package manifest

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// GoMod reads go.mod, without its indirect requirements.
func GoMod(f *format.File) error {
	p := start(f, "go")
	folders := map[string]string{}
	block := ""
	for i, line := range strings.Split(f.Text, "\n") {
		code, comment, _ := strings.Cut(line, "//")
		words := strings.Fields(block + " " + strings.ReplaceAll(code, `"`, ""))
		if len(words) < 2 {
			continue
		}
		switch last := words[len(words)-1]; {
		case last == "(":
			block = words[0]
		case last == ")":
			block = ""
		case words[0] == "module":
			p.name(words[1], i+1)
		case words[0] == "require" && !strings.Contains(comment, "indirect"):
			p.depend(signal.Dependency{Name: words[1], Version: strings.Join(words[2:], ""), Line: i + 1})
		case words[0] == "replace" && strings.HasPrefix(last, "."):
			folders[words[1]] = format.Slashed(last)
		}
	}
	for i := range p.Dependencies {
		p.Dependencies[i].Path = folders[p.Dependencies[i].Name]
	}
	return nil
}

// Cargo reads Cargo.toml.
func Cargo(f *format.File) error {
	p := start(f, "cargo")
	root, err := tree.TOML(f.Text)
	p.describe(root.Get("package"))
	p.markKeys(root, "bin", "lib")
	p.Members = root.Texts("workspace", "members")
	p.dependOnTable(root.Get("dependencies"), false)
	p.dependOnTable(root.Get("dev-dependencies"), true)
	p.dependOnTable(root.Get("build-dependencies"), true)
	return err
}

// Composer reads composer.json.
func Composer(f *format.File) error {
	p := start(f, "composer")
	root, err := tree.JSON(f.Text)
	p.describe(root)
	p.Mark("packaging", root.Text("type"))
	p.dependOnTable(root.Get("require"), false)
	p.dependOnTable(root.Get("require-dev"), true)
	for _, namespace := range root.Each("autoload", "psr-4") {
		for _, folder := range namespace.Texts() {
			p.Aliases = append(p.Aliases, signal.ImportAlias{Prefix: namespace.Key, Path: folder})
		}
	}
	return err
}

// Pubspec reads pubspec.yaml.
func Pubspec(f *format.File) error {
	p := start(f, "pub")
	root, err := tree.YAML(f.Text)
	p.describe(root)
	p.Mark("property", "publish_to="+root.Text("publish_to"))
	p.markKeys(root.Get("flutter"), "uses-material-design", "plugin")
	p.Members = root.Texts("workspace")
	p.dependOnTable(root.Get("dependencies"), false)
	p.dependOnTable(root.Get("dev_dependencies"), true)
	if name := p.Manifest.Name; name != "" {
		p.Aliases = []signal.ImportAlias{{Prefix: "package:" + name + "/", Path: "lib/"}}
	}
	return err
}

// Mix reads mix.exs.
func Mix(f *format.File) error {
	p := start(f, "hex")
	tokens := script.Scan(f.Text, "#")
	for i, token := range tokens {
		switch {
		case token.Is("app") && tokens.At(i+1).Is(":") && tokens.At(i+2).Is(":") && p.Manifest.Name == "":
			p.name(tokens.At(i+3).Text, token.Line)
		case token.Is("mod") && tokens.At(i+1).Is(":"):
			p.Mark("field", "mod")
		case token.Is("{") && tokens.At(i+1).Is(":") && tokens.At(i+3).Is(","):
			options := tokens.Arguments(i + 2)
			p.depend(signal.Dependency{
				Name: tokens[i+2].Text, Path: options.Named("path"), URL: options.Named("git"), Dev: onlyForDevelopment(options), Line: token.Line,
			})
		}
	}
	return nil
}

// CMake reads CMakeLists.txt. One without a project is part of the project above it.
func CMake(f *format.File) error {
	p := start(f, "cmake")
	p.Auxiliary = true
	tokens := script.Scan(strings.ReplaceAll(f.Text, "-", "\u2010"), "#")
	for i, token := range tokens {
		if token.Kind != script.Word || !tokens.At(i+1).Is("(") {
			continue
		}
		// CMake's names may hold a hyphen, which would end a word.
		first := strings.ReplaceAll(tokens.At(i+2).Text, "\u2010", "-")
		switch strings.ToLower(token.Text) {
		case "project":
			p.Auxiliary = false
			p.name(strings.TrimPrefix(first, "$"), token.Line)
		case "find_package":
			p.depend(signal.Dependency{Name: first, Line: token.Line})
		case "add_executable":
			p.Mark("product", "executable")
		}
	}
	return nil
}

// Roku reads the manifest of a Roku channel.
func Roku(f *format.File) error {
	if !f.Has("major_version") {
		return nil
	}
	p := start(f, "roku")
	var entries []tree.Entry
	for i, line := range strings.Split(f.Text, "\n") {
		switch key, text, _ := strings.Cut(strings.TrimSpace(line), "="); {
		case key == "title":
			p.name(text, i+1)
		case strings.Contains(text, "://") && !strings.HasPrefix(key, "#"):
			entries = append(entries, tree.Entry{Key: key, Value: text, Line: i + 1})
		}
	}
	f.Configure(signal.Config{Settings: value.Braces.Settings(entries)})
	return nil
}

// IBMi reads iproj.json.
func IBMi(f *format.File) error {
	root, err := tree.JSON(f.Text)
	start(f, "ibmi").describe(root)
	return err
}

// KodiAddon reads addon.xml.
func KodiAddon(f *format.File) error {
	if !f.Has("xbmc.", "kodi.") {
		return nil
	}
	p := start(f, "kodi")
	root, err := tree.XML(f.Text)
	p.name(root.Text("id"), 1)
	for _, item := range root.Each("requires") {
		p.depend(signal.Dependency{Name: item.Text("addon"), Line: item.Line})
	}
	return err
}
