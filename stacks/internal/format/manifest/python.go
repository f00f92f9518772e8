package manifest

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// Requirements reads requirements.txt and its kin.
func Requirements(f *format.File) error {
	p := start(f, "pypi")
	if f.Folder() == "requirements" {
		p.Root = ".."
	}
	dev := false
	for word := range strings.FieldsFuncSeq(f.Stem(), func(r rune) bool { return r == '-' || r == '_' || r == '.' }) {
		dev = dev || format.HasAnyPrefix(word, "dev", "test", "doc", "lint") && word != "docker"
	}
	p.Auxiliary = dev
	for i, line := range strings.Split(f.Text, "\n") {
		p.require(line, dev, i+1)
	}
	return nil
}

// require reads one requirement: a name with its version, an address or a folder.
func (p project) require(spec string, dev bool, line int) {
	spec, _, _ = strings.Cut(" "+spec, " #")
	spec = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(spec), "-e "))
	if spec == "" || spec == "." || spec[0] == '-' || spec[0] == '#' {
		return
	}
	dependency := signal.Dependency{Dev: dev, Line: line}
	name, address, direct := strings.Cut(spec, " @ ")
	switch {
	case direct:
		dependency.URL = strings.TrimPrefix(address, "git+")
	case spec[0] == '.':
		dependency.Path, name = spec, spec[strings.LastIndexByte(spec, '/')+1:]
	case strings.Contains(spec, "://"):
		address, egg, _ := strings.Cut(strings.TrimPrefix(spec, "git+"), "#egg=")
		dependency.URL, name = address, egg
		if egg == "" {
			name, _, _ = strings.Cut(address[strings.LastIndexByte(address, '/')+1:], ".git")
		}
	}
	if end := strings.IndexAny(name, " \t<>=!~[;@(\\"); end >= 0 {
		wanted, _, _ := strings.Cut(name[end:], ";")
		wanted = wanted[strings.IndexByte(wanted, ']')+1:]
		wanted, _, _ = strings.Cut(wanted, " --")
		name, dependency.Version = name[:end], strings.TrimPrefix(strings.Trim(wanted, " \t()\\"), "==")
	}
	dependency.Name = name
	p.depend(dependency)
}

// PyProject reads pyproject.toml, in the standard's form and in Poetry's.
func PyProject(f *format.File) error {
	p := start(f, "pypi")
	root, err := tree.TOML(f.Text)
	standard, poetry := root.Get("project"), root.Get("tool", "poetry")
	p.Members = root.Texts("tool", "uv", "workspace", "members")
	// With neither table the file only configures tools.
	p.Auxiliary = standard == nil && poetry == nil && p.Members == nil
	p.describe(poetry)
	p.describe(standard)
	p.markKeys(standard, "scripts")
	p.markKeys(poetry, "scripts")
	for _, item := range standard.Each("dependencies") {
		p.require(item.Value, false, item.Line)
	}
	p.dependOnTable(poetry.Get("dependencies"), false)
	p.dependOnTable(poetry.Get("dev-dependencies"), true)
	p.dependOnTable(root.Get("tool", "uv", "sources"), false)
	return err
}

// Pipfile reads a Pipfile.
func Pipfile(f *format.File) error {
	p := start(f, "pypi")
	root, err := tree.TOML(f.Text)
	p.dependOnTable(root.Get("packages"), false)
	p.dependOnTable(root.Get("dev-packages"), true)
	return err
}

// SetupPy reads setup.py, unless it is a module that happens to have that name.
func SetupPy(f *format.File) error {
	if !f.Has("setuptools", "distutils") {
		return nil
	}
	p := start(f, "pypi")
	tokens := script.Scan(f.Text, "#")
	p.name(tokens.Named("name"), 1)
	inList := false
	for i, token := range tokens {
		switch {
		case token.Is("["):
			inList = strings.Contains(strings.ToLower(tokens.At(i-2).Text), "install_requires") ||
				strings.EqualFold(tokens.At(i-2).Text, "requirements")
		case token.Is("]"):
			inList = false
		case inList && token.Kind == script.String:
			p.require(token.Text, false, token.Line)
		}
	}
	return nil
}

// SetupCfg reads the name and the requirements in setup.cfg, which may also hold only the settings of tools.
func SetupCfg(f *format.File) error {
	if !f.Has("[metadata]") {
		return nil
	}
	p := start(f, "pypi")
	p.Auxiliary = true
	section, key, number := "", "", 0
	for line := range strings.Lines(f.Text) {
		text := strings.TrimSpace(line)
		switch number++; {
		case text == "" || text[0] == '#' || text[0] == ';':
			continue
		case line[0] == '[':
			section, key = text, ""
		case line[0] != ' ' && line[0] != '\t':
			key, text, _ = strings.Cut(text, "=")
			key, text = strings.TrimSpace(key), strings.TrimSpace(text)
		}
		switch {
		case text == "":
		case section == "[metadata]" && key == "name":
			p.Auxiliary = false
			p.name(text, number)
		case section == "[options]" && key == "install_requires":
			p.require(text, false, number)
		}
	}
	return nil
}
