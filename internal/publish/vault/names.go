package vault

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

var windowsDevice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\pN|lpt\pN) *(\.|$)`)
})

// slug is a note's name: the Python implementation's, on which people's links depend, made safe for any disk.
func slug(title string) string {
	const longest = 100
	name := strings.Join(strings.FieldsFunc(title, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsNumber(c) && !strings.ContainsRune("_.-", c)
	}), " ")
	name = cmp.Or(strings.Trim(name, ". "), "unnamed")
	if len(name) > longest {
		name = strings.TrimSpace(strings.ToValidUTF8(name[:longest], "")) + " " + digest(title)
	}
	// A link to a name that ends in .md would be read as a link to the name without it.
	if strings.HasSuffix(strings.ToLower(name), ".md") {
		name += "_"
	}
	return windowsDevice().ReplaceAllString(name, "${1}_$2")
}

func digest(title string) string { return fmt.Sprintf("%.3x", sha256.Sum256([]byte(title))) }

// fileNames gives each title a file in folder. Of those that would collide on a disk that ignores case, the first keeps the plain name.
func fileNames(folder string, titles []string) map[string]string {
	files, taken := map[string]string{}, map[string]bool{}
	for _, title := range slices.Compact(slices.Sorted(slices.Values(titles))) {
		name := slug(title)
		for taken[foldCase(name)] {
			name += " " + digest(title)
		}
		files[title], taken[foldCase(name)] = path.Join(folder, name+".md"), true
	}
	return files
}

func foldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// targets counts the files that each form of a link would reach: a name, or a path from any folder down.
type targets map[string]int

func (t targets) add(file string) {
	for rest, more := linkKey(file), true; more; _, rest, more = strings.Cut(rest, "/") {
		t[rest]++
	}
}

func linkKey(link string) string { return strings.TrimSuffix(foldCase(link), ".md") }

// link is bare, like people's own, unless another note has the same name.
func (t targets) link(file string) string {
	file = strings.TrimSuffix(file, ".md")
	if name := path.Base(file); t[linkKey(name)] > 1 {
		return "[[" + file + "|" + name + "]]"
	}
	return "[[" + path.Base(file) + "]]"
}
