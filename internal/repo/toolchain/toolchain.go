// Package toolchain finds a repo's build, test and lint commands, and tells whether a
// command can still run. It runs nothing. All that it knows is in toolchains.yaml.
package toolchain

import (
	_ "embed"
	"encoding/json"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"estate/stacks/decode"
)

//go:embed toolchains.yaml
var rulesYAML string

type rules struct {
	Purposes  []purpose
	TaskFiles map[string]taskFile `yaml:"task_files"`
	Proposals []proposal
	Checks    []check
	Built     []string
	Pipelines []string
}

type purpose struct {
	Name  string
	Tasks []string
}

type taskFile struct {
	Files               []string
	Key                 string
	Pattern, Open, Stub *regexp.Regexp
}

var known = sync.OnceValue(func() *rules {
	var r rules
	decoder := yaml.NewDecoder(strings.NewReader(rulesYAML))
	decoder.KnownFields(true)
	if err := decoder.Decode(&r); err != nil {
		panic("toolchains.yaml: " + err.Error())
	}
	return &r
})

// find lists the files that the globs match, in the globs' order.
func find(repo fs.FS, globs ...string) []string {
	var files []string
	for _, glob := range globs {
		matches, _ := doublestar.Glob(repo, glob)
		files = append(files, matches...)
	}
	return files
}

// text is empty for a file that cannot be read, which then offers nothing.
func text(repo fs.FS, name string) string {
	data, _ := fs.ReadFile(repo, name)
	decoded, _ := decode.Text(nil, data)
	return strings.ReplaceAll(string(decoded), "\r\n", "\n")
}

// taskList is what a task file defines.
type taskList struct {
	file  string
	names []string
	// stubs are the names of those that do nothing.
	stubs []string
	// open means that there may be more.
	open bool
}

func (t taskFile) read(repo fs.FS) (list taskList) {
	files := find(repo, t.Files...)
	if len(files) == 0 {
		return list
	}
	content := text(repo, files[0])
	list = taskList{file: files[0], open: t.Open != nil && t.Open.MatchString(content)}
	if t.Pattern != nil {
		for _, match := range t.Pattern.FindAllStringSubmatch(content, -1) {
			list.names = append(list.names, strings.Fields(match[1])...)
		}
		return list
	}
	unmarshal := yaml.Unmarshal
	if strings.HasSuffix(list.file, ".json") {
		unmarshal = json.Unmarshal
	}
	var document map[string]any
	list.open = unmarshal([]byte(content), &document) != nil || list.open
	tasks, _ := document[t.Key].(map[string]any)
	for name, body := range tasks {
		list.names = append(list.names, name)
		if script, ok := body.(string); ok && t.Stub != nil && t.Stub.MatchString(script) {
			list.stubs = append(list.stubs, name)
		}
	}
	return list
}

// Pipeline returns the CI file of a repo that matches pattern outside a comment, or "".
func Pipeline(repo fs.FS, pattern *regexp.Regexp) string {
	for _, file := range find(repo, known().Pipelines...) {
		if slices.ContainsFunc(strings.Split(text(repo, file), "\n"), func(line string) bool {
			return !strings.HasPrefix(strings.TrimSpace(line), "#") && pattern.MatchString(line)
		}) {
			return file
		}
	}
	return ""
}
