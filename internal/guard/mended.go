package guard

import (
	"net/url"
	"path"
	"strings"

	"estate/internal/guard/change"
	"estate/internal/guard/shell"
)

// mendedByGemini gives the path that Gemini CLI's tools use for what the model wrote, which is all that a hook sees.
func (j *judge) mendedByGemini(name string) string {
	name = strings.ReplaceAll(name, "\x00", "")
	if exists(absolute(j.dir, name)) {
		return name
	}
	if rest, ok := strings.CutPrefix(name, "@"); ok {
		if name = strings.TrimLeft(rest, `/\`); within(absolute(j.dir, rest), j.project) {
			name = rest
		}
	}
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
	return name
}

// foundByGemini gives the files that its replace tool may edit: for a path that does not exist, it looks for one that ends so.
func (j *judge) foundByGemini(c change.Change) []string {
	if c.Kind != change.Edit || shell.IsAbs(c.Path) || exists(absolute(j.dir, c.Path)) {
		return []string{c.Path}
	}
	ending := shell.Join(".", c.Path)
	var all, fitting []string
	for name := range filesBelow(j.dir) {
		if path.Base(name) == path.Base(ending) && strings.HasSuffix(name, ending) {
			all = append(all, name)
			if _, fits := c.Apply(peek(name)); fits {
				fitting = append(fitting, name)
			}
		}
	}
	if len(all) == 1 {
		return all
	}
	// Of several the tool edits none, but it may not see them all.
	return append(fitting, c.Path)
}
