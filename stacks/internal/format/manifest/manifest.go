// Package manifest reads the files that make a folder a project.
package manifest

import (
	"cmp"
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// project is a manifest being read.
type project struct {
	*format.File
	*signal.Manifest
}

func start(f *format.File, ecosystem string) project {
	f.Manifest = &signal.Manifest{Ecosystem: ecosystem, Line: 1}
	return project{f, f.Manifest}
}

func (p project) name(name string, line int) {
	p.Manifest.Name, p.Line = value.Plain(name), max(line, 1)
}

// describe takes the name and description from the keys that most ecosystems use.
func (p project) describe(node *tree.Node) {
	if name := node.Get("name"); name != nil {
		p.name(name.Value, name.Line)
	}
	p.Summary = cmp.Or(value.Plain(node.Text("description")), p.Summary)
}

func (p project) depend(dependency signal.Dependency) {
	dependency.Version = version(cmp.Or(dependency.Version, revisionIn(dependency.URL)))
	dependency.Name, dependency.URL = value.Plain(dependency.Name), value.Plain(dependency.URL)
	dependency.Path = format.Slashed(value.Plain(dependency.Path))
	if dependency.Name != "" {
		p.Dependencies = append(p.Dependencies, dependency)
	}
}

// dependOnTable reads a map from names to a version, or to a table with a path or a git address.
func (p project) dependOnTable(table *tree.Node, dev bool) {
	for _, item := range table.Each() {
		p.depend(signal.Dependency{
			Name:    cmp.Or(item.Text("package"), item.Key),
			Path:    item.Text("path"),
			URL:     cmp.Or(item.Text("git"), item.Text("git", "url")),
			Version: cmp.Or(item.Text(), item.Text("version"), item.Text("tag"), item.Text("rev"), item.Text("branch"), item.Text("ref")),
			Dev:     dev,
			Line:    item.Line,
		})
	}
}

// markKeys records which of the keys a node has.
func (p project) markKeys(node *tree.Node, keys ...string) {
	for _, key := range keys {
		if node.Get(key) != nil {
			p.Mark("field", key)
		}
	}
}

// version keeps what is short, and made of what versions and their ranges are.
func version(written string) string {
	const longest = 48
	isOdd := func(r rune) bool { return !isAlphanumeric(r) && !strings.ContainsRune(".-+_*^~<>=!|,[]() ", r) }
	if written = strings.TrimSpace(written); len(written) > longest || strings.ContainsFunc(written, isOdd) {
		return ""
	}
	return value.Plain(written)
}

func isAlphanumeric(r rune) bool { return '0' <= r && r <= '9' || 'a' <= r|0x20 && r|0x20 <= 'z' }

// revisionIn returns the tag, branch or commit at the end of a repository's address.
func revisionIn(address string) string {
	last, _, _ := strings.Cut(path.Base(address), "#egg=")
	if at := strings.IndexAny(last, "@#"); at >= 0 && strings.Contains(address, "/") {
		return last[at+1:]
	}
	return ""
}
