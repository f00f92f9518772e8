package survey

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// handlers finds the code that a platform's name for a handler stands for.
type handlers struct {
	// byStem holds the source files by their names without extension, and mains those in which a program starts.
	byStem map[string][]string
	mains  []string
	// byModule holds them by their paths without extension.
	byModule map[string]string
}

func newHandlers(files []signal.File) handlers {
	h := handlers{byStem: map[string][]string{}, byModule: map[string]string{}}
	for _, file := range files {
		if file.Code == nil {
			continue
		}
		stem := path.Base(withoutExtension(file.Path))
		h.byModule[withoutExtension(file.Path)] = file.Path
		if h.byStem[stem] = append(h.byStem[stem], file.Path); file.Code.Main && path.Ext(file.Path) == ".go" {
			h.mains = append(h.mains, file.Path)
		}
	}
	return h
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// find reads src/app.run, pkg.module.run, a.b.Type::run, Assembly::A.Type::Run, a.b.Type and the name of a Go program.
// folder is where the deployment's file says that the code lies, and written is how it says so.
func (h handlers) find(folder, written, handler string) (file, symbol string) {
	if parts := strings.Split(handler, "::"); len(parts) > 1 {
		typ := parts[len(parts)-2]
		return h.nearest(folder, path.Join(written, strings.ReplaceAll(typ, ".", "/")), false), words.Last(typ, ".") + "." + parts[len(parts)-1]
	}
	if dot := strings.LastIndexByte(handler, '.'); dot > strings.LastIndexByte(handler, '/') {
		module, symbol := handler[:dot], handler[dot+1:]
		for _, name := range []string{module, strings.ReplaceAll(module, ".", "/"), module + "/index", path.Dir(module) + "/__init__"} {
			if file = h.nearest(folder, name, written != "" || strings.Contains(name, "/")); file != "" {
				return file, symbol
			}
		}
		if file = h.nearest(folder, strings.ReplaceAll(handler, ".", "/"), false); file != "" {
			return file, symbol
		}
	}
	for _, main := range h.mains {
		if dir := path.Dir(main); dir == folder || handler != "" && path.Base(dir) == path.Base(handler) {
			return main, "main"
		}
	}
	return "", ""
}

// builtFolders hold what is made of the sources, under the same names.
const builtFolders words.Set = " . .. dist build out lib bin .build .webpack .esbuild "

// nearest returns the source file of a module: the one in folder, or else the only one whose path is most like that.
// With isPath, the folders that name the module must be among the file's.
func (h handlers) nearest(folder, module string, isPath bool) (found string) {
	wanted := path.Join(folder, module)
	if file := h.byModule[wanted]; file != "" {
		return file
	}
	needed := builtFolders.Without(strings.Split(path.Dir(wanted), "/"))
	most := -1
	for _, file := range h.byStem[path.Base(module)] {
		folders := strings.Split(path.Dir(file), "/")
		alike := len(slices.DeleteFunc(slices.Clone(needed), func(name string) bool { return !slices.Contains(folders, name) }))
		switch {
		case isPath && len(needed) > 0 && !slices.Contains(folders, needed[len(needed)-1]):
		case alike > most:
			found, most = file, alike
		case alike == most:
			found = ""
		}
	}
	return found
}
