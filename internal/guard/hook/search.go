package hook

import (
	"strings"
)

// Search is a search that prints lines of the files below some folders.
type Search struct {
	// Roots are files or folders. None means the working folder.
	Roots []string
	// Globs choose among the files as ripgrep's do: one with no "/" matches at any depth,
	// * matches a leading dot, "!" leaves out, and the last that matches decides.
	Globs []string
	// Patterns are regular expressions. With none, any line may be printed.
	Patterns []string
	// Hidden is set if hidden and ignored files are read even where no glob chooses them.
	Hidden bool
	// SkipsIgnored is set if files that git ignores are left out even where a glob chooses them.
	SkipsIgnored bool
}

func (c *Call) search(args object) {
	if mode := args.first("output_mode"); mode == "files_with_matches" || mode == "count" || args["names_only"] == true {
		return
	}
	s := Search{
		Roots:  args.all("path", "paths", "dir_path", "file_path"),
		Globs:  splitGlobs(args.all("glob", "include", "include_pattern", "includePattern")),
		Hidden: args["no_ignore"] == true || args["includeIgnoredFiles"] == true,
	}
	s.SkipsIgnored = !s.Hidden && (c.Assistant == Gemini || args["includePattern"] != nil)
	if !args.has("-A", "-B", "-C", "context", "before", "after") && args["multiline"] != true {
		s.Patterns = args.all("pattern", "query")
	}
	c.Searches = append(c.Searches, s)
}

// readMany reads Gemini CLI's call that prints whole files, chosen by globs.
func (c *Call) readMany(args object) {
	s := Search{SkipsIgnored: args.object("file_filtering_options")["respect_git_ignore"] != false}
	for _, name := range args.all("include", "paths") {
		if strings.ContainsAny(name, "*?[{") {
			s.Globs = append(s.Globs, name)
		} else {
			c.Reads, s.Globs = append(c.Reads, name), append(s.Globs, strings.TrimSuffix(name, "/")+"/**")
		}
	}
	for _, glob := range args.all("exclude") {
		s.Globs = append(s.Globs, "!"+glob)
	}
	c.Searches = append(c.Searches, s)
}

// splitGlobs parts a list at spaces, and at commas outside braces.
func splitGlobs(lists []string) (globs []string) {
	for _, list := range lists {
		depth, start := 0, 0
		for i, c := range list + " " {
			switch {
			case c == '{':
				depth++
			case c == '}':
				depth--
			case i == len(list) || depth <= 0 && (c == ' ' || c == ','):
				if i > start {
					globs = append(globs, list[start:i])
				}
				start = i + 1
			}
		}
	}
	return globs
}
