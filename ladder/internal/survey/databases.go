package survey

import (
	"cmp"
	"maps"
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/code/tables"
	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// Database is the tables that the migrations in a folder make.
type Database struct {
	Dir    string
	Tables []graph.Table
}

func (s surveyor) tablesIn(files []signal.File) tables.Known {
	repo := &Repo{Path: s.repo.Path}
	return tables.Of(tables.Source{
		Files:    files,
		Cite:     func(file string, line int) string { return repo.Cite(trace.Place{File: file, Line: line}) },
		IsShared: func(file string) bool { return s.borrowers[file] > 1 },
	})
}

// databases reads the migrations that lie in no service, and that none borrows.
func (s surveyor) databases() (all []Database) {
	folders := map[string][]signal.File{}
	add := func(file signal.File, dir func() string) {
		if file.Tables != nil && len(file.Tables.Steps) > 0 && s.borrowers[file.Path] == 0 {
			folders[dir()] = append(folders[dir()], file)
		}
	}
	for _, file := range s.divided.Unowned {
		add(file, func() string {
			if len(s.divided.Units) == 0 {
				return "."
			}
			return cmp.Or(s.sharedFolder(file.Path), ".")
		})
	}
	for _, unit := range s.divided.Units {
		for i := 0; unit.Library && i < len(unit.Own); i++ {
			add(unit.Own[i], func() string { return unit.Dir })
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		all = append(all, Database{dir, s.tablesIn(folders[dir]).Made})
	}
	return all
}
