package diff

import (
	"path/filepath"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/internal/diff/checkout"
	"estate/internal/diff/vanished"
	"estate/ladder"
	"estate/stacks/signal"
)

// text is the repo's code and settings as plain words, without its tests, examples and contracts.
type text struct {
	lost *vanished.Names
	// files are those that it has after the change, and read gives the content of one.
	files []string
	read  func(path string) []byte
}

func readText(root string, base checkout.Tree, before, after signal.Repo) *text {
	t, cache := &text{}, map[string][]byte{}
	t.read = func(path string) []byte {
		if cache[path] == nil {
			data, _ := regular.ReadFile(filepath.Join(root, filepath.FromSlash(path))) // The index has just read it.
			cache[path] = append([]byte{}, own.Text(data)...)
		}
		return cache[path]
	}
	edited := map[string]vanished.Edit{}
	data, same := map[string][]byte{}, map[string]bool{}
	for _, file := range base.Files {
		data[file.Path], same[file.Path] = file.Data, file.Known
	}
	var order []string
	for _, path := range codeOf(before) {
		if !same[path] {
			edited[path], order = vanished.Edit{Path: path, Before: own.Text(data[path])}, append(order, path)
		}
	}
	t.files = codeOf(after)
	for _, path := range t.files {
		if edit, existed := edited[path]; !same[path] {
			if edit.Path, edit.After = path, t.read(path); !existed {
				order = append(order, path)
			}
			edited[path] = edit
		}
	}
	edits := make([]vanished.Edit, len(order))
	for i, path := range order {
		edits[i] = edited[path]
	}
	t.lost = vanished.In(edits)
	return t
}

func codeOf(repo signal.Repo) (paths []string) {
	for _, file := range ladder.Kept(repo) {
		if file.Contract == nil && (file.Code != nil || file.Uncovered != "" || len(file.Configs) > 0) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}
