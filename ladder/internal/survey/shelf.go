package survey

import (
	"path"
	"slices"
	"strconv"
	"sync"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/layout"
	"estate/stacks/signal"
)

// Shelf hands out the code of an estate's libraries. It reads each once, and is safe for concurrent use.
type Shelf struct {
	*Catalog
	// WithTypes has a survey read the shapes of the types that its own libraries declare.
	WithTypes bool
	// Wanted are the folders in the workspace whose exports it lists, whatever the catalog says.
	Wanted []string
	load   func(repo string) (signal.Repo, error)

	mu    sync.Mutex
	repos map[string]func() (map[string][]signal.File, error)
}

// NewShelf returns a shelf that gets the signals of a repository, by its path, from load.
func NewShelf(catalog *Catalog, load func(repo string) (signal.Repo, error)) *Shelf {
	return &Shelf{Catalog: catalog, load: load, repos: map[string]func() (map[string][]signal.File, error){}}
}

// Survey surveys a repository with the libraries that it uses.
func (s *Shelf) Survey(repo signal.Repo, profiles signal.Profiles) *Repo {
	return Of(repo, profiles, s)
}

// SurveyAgain is Survey for a repository that was surveyed alone. If a bug stops it, that survey stands, with a gap in each unit.
func (s *Shelf) SurveyAgain(alone *Repo, repo signal.Repo, profiles signal.Profiles) (found *Repo) {
	defer func() {
		if recover() == nil {
			return
		}
		copied := *alone
		copied.Units = slices.Clone(alone.Units)
		for i := range copied.Units {
			unit := &copied.Units[i]
			if at := slices.IndexFunc(repo.Files, func(f signal.File) bool { return layout.Within(f.Path, unit.Dir) }); at >= 0 {
				unit.Findings.Faults = append(slices.Clip(unit.Findings.Faults), trace.Place{File: repo.Files[at].Path, Line: 1})
			}
		}
		found = &copied
	}()
	return s.Survey(repo, profiles)
}

func (s *Shelf) isUsed(repo, dir string) bool {
	return s != nil && (s.Catalog.isUsed(repo, dir) || slices.Contains(s.Wanted, path.Join(repo, dir)))
}

// Signals returns those of a repository, by its path.
func (s *Shelf) Signals(repo string) (signal.Repo, error) { return s.load(repo) }

// lend returns the libraries that a unit uses, and a gap for each that it must do without.
func (s *Shelf) lend(repo string, unit *Unit) (libraries []*trace.Library, gaps []trace.Gap) {
	if s == nil || unit.Library {
		return nil, nil
	}
	loans, cut := s.LoansTo(repo, unit)
	missing := func(reason graph.GapReason, detail string) {
		gaps = append(gaps, trace.Gap{Side: graph.SideCalls, Reason: reason, Detail: detail, At: loans[0].Direct.At})
	}
	if cut {
		missing(graph.GapLimit, "more than "+strconv.Itoa(MostLoans)+" libraries")
	}
	for _, loan := range loans {
		if units, err := s.unitsOf(loan.Repo); err != nil {
			missing(graph.GapUnreadable, "the library "+loan.Repo)
		} else {
			libraries = append(libraries, &trace.Library{Files: units[loan.Dir], Packages: loan.Packages, Program: loan.Program})
		}
	}
	return libraries, gaps
}

// unitsOf returns the code and manifests of a repository by the folders of its units.
func (s *Shelf) unitsOf(repo string) (map[string][]signal.File, error) {
	s.mu.Lock()
	read := s.repos[repo]
	if read == nil {
		read = sync.OnceValues(func() (map[string][]signal.File, error) { return s.read(repo) })
		s.repos[repo] = read
	}
	s.mu.Unlock()
	return read()
}

func (s *Shelf) read(repo string) (map[string][]signal.File, error) {
	signals, err := s.load(repo)
	if err != nil {
		return nil, err
	}
	units := map[string][]signal.File{}
	for _, unit := range layout.Of(signals).Units {
		for _, file := range slices.Concat(unit.Own, unit.Borrowed) {
			if file.Code != nil || file.Manifest != nil {
				units[unit.Dir] = append(units[unit.Dir], signal.File{Path: path.Join("/", repo, file.Path), Signals: file.Signals})
			}
		}
	}
	return units, nil
}
