package guard

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"estate/internal/guard/shell"
	"estate/stacks/decode"
)

// absolute also reads /c/x and /c:/x, which Git Bash and Cursor write for a Windows drive.
func absolute(dir, name string) string {
	if len(name) > 2 && name[0] == '/' && name[2] == ':' {
		name = name[1:]
	} else if runtime.GOOS == "windows" && len(name) > 2 && name[0] == '/' && name[2] == '/' {
		name = name[1:2] + ":" + name[2:]
	}
	return shell.Join(dir, name)
}

func (j *judge) expandHome(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") || strings.HasPrefix(name, `~\`) {
		return j.home + name[1:]
	}
	return name
}

// within reports whether name is dir or lies under it.
func within(name, dir string) bool {
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		name, dir = strings.ToLower(name), strings.ToLower(dir)
	}
	rest, ok := strings.CutPrefix(name, strings.TrimSuffix(dir, "/"))
	return ok && (rest == "" || rest[0] == '/')
}

// maxLinks bounds a chain of links whose end does not exist.
const maxLinks = 16

// resolved follows the links in as much of a path as exists.
func resolved(name string) string {
	tail := ""
	for links := 0; ; {
		if real, err := filepath.EvalSymlinks(name); err == nil {
			return path.Join(filepath.ToSlash(real), tail)
		}
		if target, err := os.Readlink(name); err == nil && links < maxLinks {
			name, links = shell.Join(path.Dir(name), target), links+1
		} else if parent := path.Dir(name); parent != name && parent != "." {
			name, tail = parent, path.Join(path.Base(name), tail)
		} else {
			return path.Join(name, tail)
		}
	}
}

func exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// maxPeek is how much of a file the guard looks at.
const maxPeek = 1 << 20

// peek returns the text of a regular file, or "".
func peek(name string) string {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(io.LimitReader(file, maxPeek))
	text, _ := decode.Text(nil, data)
	return string(text)
}

// maxMatches bounds the files of one glob that are looked at.
const maxMatches = 2000

// meanings lists the paths that a word may stand for: itself, and if it is a glob, what it matches
// on the disk and among the names that matter, since the command line may be about to make those.
func meanings(name string) []string {
	all := []string{name}
	if !strings.ContainsAny(name, "*?[") {
		return all
	}
	dir, pattern := path.Split(name)
	visible := func(base string) bool { return !strings.HasPrefix(base, ".") || strings.HasPrefix(pattern, ".") }
	if strings.Count(name, "*/") <= 2 {
		matches, _ := filepath.Glob(filepath.FromSlash(name))
		for _, match := range matches[:min(len(matches), maxMatches)] {
			if visible(filepath.Base(match)) {
				all = append(all, filepath.ToSlash(match))
			}
		}
	}
	for _, base := range [...]string{".env", ".env.local", ".git", ".agent", ".claude", "id_rsa",
		"credentials", "config", "estate.yaml", "settings.json", "hooks.json"} {
		if ok, _ := path.Match(pattern, base); ok && visible(base) && (base != "id_rsa" || pattern[0] == 'i') {
			all = append(all, dir+base)
		}
	}
	return all
}

// isScratch reports whether a path lies in the temporary folder, away from the home folder and from any repo with a deed.
func (j *judge) isScratch(name string) bool {
	for _, temp := range [...]string{j.temp, resolved(j.temp), "/tmp", "/var/tmp", "/private/tmp"} {
		if !within(name, temp) || len(name) <= len(temp) {
			continue
		}
		first, _, _ := strings.Cut(name[len(temp)+1:], "/")
		top := temp + "/" + first
		taken := slices.ContainsFunc([]string{j.home, j.project}, func(dir string) bool { return within(dir, top) || within(resolved(dir), top) })
		if first != "*" && !taken && !j.repoOf(name).hasDeed {
			return true
		}
	}
	return false
}

// portable takes out of a text what differs between two people's clones, so that an id holds for a whole team.
func (j *judge) portable(text string) string {
	text = strings.ReplaceAll(text, j.project+"/", "")
	return strings.ReplaceAll(text, j.home+"/", "~/")
}

// shown makes a word fit for a refusal.
func (j *judge) shown(word string) string { return shell.Readable(j.portable(word)) }
