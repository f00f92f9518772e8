package manifest

import (
	"cmp"
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// SwiftPackage reads Package.swift.
func SwiftPackage(f *format.File) error {
	p := start(f, "apple")
	tokens := script.Scan(f.Text, "//")
	p.name(tokens.Named("name"), 1)
	for i, token := range tokens {
		switch {
		case token.Is("package") && tokens.At(i+1).Is("("):
			arguments := tokens.Arguments(i)
			wanted := cmp.Or(arguments.Named("exact"), arguments.Named("from"), arguments.Named("branch"))
			p.dependOnSwift(arguments.Named("url"), arguments.Named("path"), wanted, token.Line)
		case token.Is("executableTarget"), token.Is("executable"):
			p.Mark("product", "executable")
		case token.Is("library"):
			p.Mark("product", "library")
		}
	}
	return nil
}

func (p project) dependOnSwift(address, folder, wanted string, line int) {
	if address != "" || folder != "" {
		name := strings.TrimSuffix(path.Base(cmp.Or(address, folder)), ".git")
		p.depend(signal.Dependency{Name: name, URL: address, Path: folder, Version: wanted, Line: line})
	}
}

// SwiftResolved reads Package.resolved, which may lie deep inside an Xcode project.
func SwiftResolved(f *format.File) error {
	p := start(f, "apple")
	p.Auxiliary = true
	if at := strings.Index(f.Path, ".xc"); at >= 0 {
		p.Root = strings.TrimSuffix(strings.Repeat("../", strings.Count(f.Path[at:], "/")), "/")
	}
	root, err := tree.JSON(f.Text)
	for _, pin := range cmp.Or(root.Get("pins"), root.Get("object", "pins")).Each() {
		if address := cmp.Or(pin.Get("location"), pin.Get("repositoryURL")); address != nil {
			p.dependOnSwift(address.Value, "", pin.Text("state", "version"), address.Line)
		}
	}
	return err
}

// XcodeProject reads project.pbxproj. Xcode writes megabytes of it, so only the few keys that matter are looked up.
func XcodeProject(f *format.File) error {
	p := start(f, "apple")
	p.Root = ".."
	p.name(projectName(path.Dir(f.Path)), 1)
	lines := format.Lines{Text: f.Text}
	assignments := func(key string, found func(text string, offset int)) {
		for rest := f.Text; ; {
			var ok bool
			if _, rest, ok = strings.Cut(rest, key+" = "); !ok {
				return
			}
			text, _, _ := strings.Cut(rest[:min(len(rest), 300)], ";")
			found(strings.Trim(text, `"`), len(f.Text)-len(rest))
		}
	}
	assignments("SDKROOT", func(sdk string, _ int) { p.Mark("sdk", sdk) })
	assignments("productType", func(kind string, _ int) { p.Mark("product", strings.TrimPrefix(kind, "com.apple.product-type.")) })
	assignments("repositoryURL", func(address string, offset int) { p.dependOnSwift(address, "", "", lines.At(offset)) })
	return nil
}

// XcodeGen reads project.yml.
func XcodeGen(f *format.File) error {
	if !f.HasKey("targets:") {
		return nil
	}
	p := start(f, "apple")
	root, err := tree.YAML(f.Text)
	p.describe(root)
	for _, target := range root.Each("targets") {
		p.Mark("product", target.Text("type"))
		for _, platform := range append(target.Texts("platform"), target.Texts("supportedDestinations")...) {
			p.Mark("sdk", platform)
		}
	}
	for _, item := range root.Each("packages") {
		p.dependOnSwift(item.Text("url"), item.Text("path"), cmp.Or(item.Text("exactVersion"), item.Text("from")), item.Line)
	}
	return err
}

// Podfile reads a Podfile.
func Podfile(f *format.File) error {
	p := start(f, "apple")
	p.Auxiliary = true
	p.readRubyList("pod")
	tokens := script.Scan(f.Text, "#")
	for _, platform := range []string{"ios", "tvos", "osx", "macos"} {
		if tokens.Has("platform") && tokens.Has(platform) {
			p.Mark("platform", platform)
		}
	}
	return nil
}
