package vault

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"

	"estate/internal/repo/finding"
	"estate/internal/repo/stamp"
	"estate/stacks/decode"
)

// contents is a vault as it stands on disk.
type contents struct {
	// ours are the notes that are as they were generated, and python those of the Python implementation.
	ours, python map[string][]byte
	// human are all other files, and links those in them.
	human    []string
	links    []link
	problems []finding.Finding
}

type link struct {
	file   string
	line   int
	target string
}

func readContents(dir string) *contents {
	c := &contents{ours: map[string][]byte{}, python: map[string][]byte{}}
	disk := os.DirFS(dir)
	_ = fs.WalkDir(disk, ".", func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || file == ".":
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
		case !strings.EqualFold(path.Ext(file), ".md") || !entry.Type().IsRegular():
			c.human = append(c.human, file)
		default:
			var data []byte
			data, err = fs.ReadFile(disk, file)
			c.sort(file, data)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			c.problems = append(c.problems, finding.Failure(file, err))
		}
		return nil
	})
	return c
}

func (c *contents) sort(file string, data []byte) {
	found, stamped := stamp.Parse(data)
	inGenerated := strings.HasPrefix(file, generated+"/")
	switch {
	case stamped && found.Intact() && (inGenerated || file == readmeFile):
		c.ours[file] = data
	case !stamped && inGenerated && strings.Contains(found.Body, "> [!warning] Generated file"),
		!stamped && file == readmeFile && strings.HasPrefix(found.Body, "# Estate vault\n") && strings.Contains(found.Body, "_Last generated:"):
		c.python[file] = data
	default:
		c.human = append(c.human, file)
		c.links = append(c.links, linksIn(file, data)...)
	}
}

// linkPattern matches a code span, to pass over it, a wikilink, or a Markdown link into the generated notes.
var linkPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("``.*?``|`[^`]*`|\\\\." + `|\[\[([^\[\]|#\\]*)[^\[\]]*\]\]|\]\(<?(?:\.\.?/)*(` + generated + `/[^)#>]+)`)
})

func linksIn(file string, data []byte) []link {
	text, _ := decode.Text(nil, data)
	var links []link
	fenced := false
	for i, line := range strings.Split(string(text), "\n") {
		if trimmed := strings.TrimSpace(line); strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~") {
			fenced = !fenced
		}
		for _, match := range linkPattern().FindAllStringSubmatch(line, -1) {
			if target := strings.TrimSpace(match[1] + strings.ReplaceAll(match[2], "%20", " ")); target != "" && !fenced {
				links = append(links, link{file, i + 1, target})
			}
		}
	}
	return links
}

// brokenLinks reports people's links that reach none of the targets.
func (c *contents) brokenLinks(t targets) []finding.Finding {
	var findings []finding.Finding
	for _, l := range c.links {
		if t[linkKey(strings.TrimPrefix(l.target, "/"))] == 0 && t[linkKey(path.Join(path.Dir(l.file), l.target))] == 0 {
			findings = append(findings, finding.Finding{Level: finding.Warning, Kind: "broken-link", File: l.file,
				Line: l.line, Message: "links to " + l.target + ", which is not in the vault"})
		}
	}
	return findings
}
