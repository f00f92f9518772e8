package upkeep

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"estate/internal/base/regular"
	"estate/internal/repo/deed"
	"estate/internal/repo/finding"
	"estate/internal/workspace"
	"estate/stacks/decode"
)

// place is a line of a file in the repo. Line is zero where evidence names only the file.
type place struct {
	file string
	line int
}

func (p place) String() string {
	if p.line == 0 {
		return p.file
	}
	return fmt.Sprintf("%s:%d", p.file, p.line)
}

// placeOf is false for evidence that is a remark or an address rather than a place.
func placeOf(evidence string) (place, bool) {
	file, number, numbered := strings.Cut(evidence, ":")
	line, err := strconv.Atoi(number)
	if numbered && (err != nil || line < 1) || !numbered && (strings.Contains(file, " ") || path.Ext(file) == "") {
		return place{}, false
	}
	file, local := inRepo(file)
	return place{file, line}, local
}

// followEvidence repairs evidence that has moved to one certain place, and reports the rest.
func (r *Repo) followEvidence(dryRun bool) []finding.Finding {
	var findings []finding.Finding
	for i, dep := range r.Deed.Consumes {
		cited, ok := placeOf(dep.Evidence)
		if !ok {
			continue
		}
		switch now, holds := r.locate(dep, cited); {
		case holds:
		case len(now) == 1:
			done := finding.Finding{
				Kind: "moved-evidence", Line: dep.Line, Message: fmt.Sprintf("the evidence for %s moved from %s to %s", dep.Service, cited, now[0]),
			}
			findings = append(findings, r.set(fmt.Sprintf("consumes.%d.evidence", i), now[0].String(), done, dryRun))
		default:
			findings = append(findings, warning("lost-evidence", dep.Line, fmt.Sprintf("the evidence for %s is no longer at %s", dep.Service, cited),
				"cite where the call is now, or remove the entry"))
		}
	}
	return findings
}

// locate reports whether the evidence holds, and if not, where it may be now.
// It looks for the text that the line had when it was cited, and without that for the service's name.
func (r *Repo) locate(dep deed.Dependency, cited place) (now []place, holds bool) {
	lines, exists := r.lines(cited.file)
	files := []string{cited.file}
	if !exists {
		files = r.namesakes(cited.file)
	}
	if cited.line == 0 {
		for _, file := range files {
			now = append(now, place{file: file})
		}
		return now, exists
	}
	current := lineAt(lines, cited.line)
	if then := r.citedText(dep.Evidence, cited); then != "" {
		if current == then {
			return nil, true
		}
		if !exists {
			files = strings.Split(r.git("grep", "--untracked", "-lzIF", "-e", then), "\x00")
		}
		if now = r.search(files, func(line string) bool { return line == then }); len(now) > 0 {
			return now, false
		}
	}
	names := func(line string) bool { return strings.Contains(workspace.Folded(line), workspace.Folded(dep.Service)) }
	return r.search(files, names), names(current) || isCode(current)
}

// isCode is false for a line that can be evidence of nothing: a blank, a lone bracket or a comment.
func isCode(line string) bool {
	return strings.Trim(line, "{}()[];, ") != "" && !strings.HasPrefix(line, "//") &&
		!strings.HasPrefix(line, "# ") && !strings.HasPrefix(line, "* ")
}

// citedText is the cited line as it stood in the commit that put the evidence in the deed, if there is one.
func (r *Repo) citedText(evidence string, cited place) string {
	commit := strings.TrimSpace(r.git("log", "-1", "--format=%H", "--no-show-signature", "--no-textconv", "-S"+evidence, "--", deed.Path))
	if commit == "" || !strings.Contains(r.git("cat-file", "blob", commit+":./"+deed.Path), evidence) {
		return ""
	}
	if text := lineAt(linesOf([]byte(r.git("cat-file", "blob", commit+":./"+cited.file))), cited.line); isCode(text) {
		return text
	}
	return ""
}

// git is empty on any failure: history is a help that upkeep can do without.
func (r *Repo) git(args ...string) string {
	git := exec.Command("git", append([]string{"-C", r.Root}, args...)...)
	// A partial clone would otherwise go to the network for what it lacks.
	git.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	out, _ := git.Output()
	return string(out)
}

func (r *Repo) search(files []string, match func(line string) bool) []place {
	var places []place
	for _, file := range files {
		lines, _ := r.lines(file)
		for i, line := range lines {
			if match(strings.TrimSpace(line)) {
				places = append(places, place{file, i + 1})
			}
		}
	}
	return places
}

// namesakes lists the files of the same name in other folders.
func (r *Repo) namesakes(file string) []string {
	var files []string
	_ = fs.WalkDir(os.DirFS(r.Root), ".", func(name string, entry fs.DirEntry, _ error) error {
		switch {
		case entry == nil || name == ".":
		case entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && strings.EqualFold(entry.Name(), path.Base(file)):
			files = append(files, name)
		}
		return nil
	})
	return files
}

func (r *Repo) lines(file string) (lines []string, exists bool) {
	data, err := regular.ReadFile(filepath.Join(r.Root, filepath.FromSlash(file)))
	return linesOf(data), err == nil
}

func linesOf(data []byte) []string {
	text, _ := decode.Text(nil, data)
	return strings.Split(string(text), "\n")
}

func lineAt(lines []string, number int) string {
	if number > len(lines) {
		return ""
	}
	return strings.TrimSpace(lines[number-1])
}
