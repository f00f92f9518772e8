package survey

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/exports"
	"estate/ladder/internal/code/shape"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/layout"
	"estate/stacks/signal"
)

// Offer is what a unit, or a folder that services share, lets others use.
type Offer struct {
	Dir      string
	Packages []string
	// InService says that the code is a service's, of which others use a part.
	InService bool
	Exports   []graph.Export
	Types     graph.Types
	Requests  []graph.Request
}

// Borrowing is what a service uses of one library, which is known by its folder in the workspace.
type Borrowing struct {
	Path string
	Uses []graph.ExportUse
	// Imported are the names among the uses that are taken straight from a module, sorted.
	Imported []string
}

// offers lists the exports of the libraries among the units, and of the folders that lie in none and that services borrow from.
func (s surveyor) offers(units []Unit) (offers []Offer) {
	if s.dialects == nil {
		return nil
	}
	for i := range units {
		if unit := &units[i]; unit.AlwaysOffers() || s.shelf.isUsed(s.repo.Path, unit.Dir) {
			offer := Offer{Dir: unit.Dir, Packages: unit.Packages, InService: !unit.CouldBeLibrary()}
			if s.shelf != nil && s.shelf.WithTypes && !offer.InService {
				offer.Requests = s.requestsOf(unit)
			}
			offers = append(offers, s.offer(offer, s.divided.Units[i].Own))
		}
	}
	folders := map[string][]signal.File{}
	for _, file := range s.divided.Unowned {
		if dir := s.sharedFolder(file.Path); dir != "" {
			folders[dir] = append(folders[dir], file)
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(folders)) {
		if slices.ContainsFunc(folders[dir], func(f signal.File) bool { return f.Code != nil && s.borrowers[f.Path] > 0 }) {
			offers = append(offers, s.offer(Offer{Dir: dir}, folders[dir]))
		}
	}
	return offers
}

// requestsOf lists a library's requests, each with its path from the first literal on.
func (s surveyor) requestsOf(unit *Unit) (requests []graph.Request) {
	for _, call := range unit.Findings.Calls {
		var written strings.Builder
		for _, part := range call.URL {
			if part.Kind == signal.Literal || part.Kind == signal.Slash {
				written.WriteString(signal.Text{part}.String())
			} else if written.Len() > 0 {
				written.WriteString("{}")
			}
		}
		asked := written.String()
		if _, address, hasHost := strings.Cut(asked, "://"); hasHost {
			_, asked, _ = strings.Cut(address, "/")
		}
		if strings.Trim(asked, "/{}") != "" {
			requests = append(requests, graph.Request{Method: call.Method, Path: asked, Evidence: (&Repo{Path: s.repo.Path}).Cite(call.At)})
		}
	}
	return requests
}

// AlwaysOffers says whether a unit's exports are listed though nobody depends on it.
func (u *Unit) AlwaysOffers() bool { return u.Library || u.Traits.Library && u.CouldBeLibrary() }

func (s surveyor) offer(offer Offer, files []signal.File) Offer {
	library := &exports.Library{Root: offer.Dir, Packages: offer.Packages}
	code := exports.Code{Program: trace.Untraced(files), Dialects: s.dialects, Cite: (&Repo{Path: s.repo.Path}).Cite}
	code.LibraryOf = func(string) *exports.Library { return library }
	var classes []*trace.Class
	if offer.Exports, classes = exports.Of(code); s.shelf != nil && s.shelf.WithTypes {
		offer.Types = shape.Declared(shape.Service{Program: code.Program, Dialects: s.dialects, Cite: code.Cite}, classes)
	}
	return offer
}

// sharedFolder returns the outermost folder around a file that holds no unit, or "".
func (s surveyor) sharedFolder(file string) (shared string) {
	for dir := layout.DirOf(file); dir != "." && !s.holdsUnit[dir]; dir = layout.DirOf(dir) {
		shared = dir
	}
	return shared
}

// unitFolders returns the folders that are a unit's or lie above one, and the units that are libraries.
func unitFolders(units []layout.Unit) (holdsUnit, isLibrary map[string]bool) {
	holdsUnit, isLibrary = map[string]bool{}, map[string]bool{}
	for _, unit := range units {
		isLibrary[unit.Dir] = unit.Library
		for dir := unit.Dir; dir != "." && !holdsUnit[dir]; dir = layout.DirOf(dir) {
			holdsUnit[dir] = true
		}
	}
	return holdsUnit, isLibrary
}

// addBorrowings reads what a service uses of the libraries in its own repository and in others.
func (s surveyor) addBorrowings(unit *Unit, from layout.Unit, program *trace.Program) {
	if s.dialects == nil || unit.Library {
		return
	}
	owners, roots := map[string]*exports.Library{}, map[string]*exports.Library{}
	for _, file := range from.Borrowed {
		root := layout.DirOf(file.Path)
		for root != "." && !s.isLibrary[root] {
			root = layout.DirOf(root)
		}
		if root == "." {
			root = s.sharedFolder(file.Path)
		}
		if root == "" {
			continue
		}
		roots[root] = cmp.Or(roots[root], &exports.Library{Root: root})
		if m := file.Manifest; m != nil && !m.Auxiliary && m.Name != "" && layout.DirOf(file.Path) == root {
			roots[root].Packages = []string{m.Name}
		}
		owners[file.Path] = roots[root]
	}
	if s.shelf != nil {
		loans, _ := s.shelf.LoansTo(s.repo.Path, unit)
		for _, loan := range loans {
			library := &exports.Library{Root: path.Join("/", loan.Repo, loan.Dir), Packages: loan.Packages}
			units, _ := s.shelf.unitsOf(loan.Repo) // lend has made a gap of an error.
			for _, file := range units[loan.Dir] {
				if layout.Within(file.Path, library.Root) {
					owners[file.Path] = library
				}
			}
		}
	}
	if len(owners) > 0 {
		code := exports.Code{Program: program, Dialects: s.dialects, Cite: (&Repo{Path: s.repo.Path}).Cite}
		code.LibraryOf = func(file string) *exports.Library { return owners[file] }
		unit.Borrowings = s.byLibrary(exports.UsesIn(code, func(file string) bool { return !path.IsAbs(file) }))
	}
}

func (s surveyor) byLibrary(uses []exports.Use) (all []Borrowing) {
	slices.SortStableFunc(uses, func(a, b exports.Use) int {
		return cmp.Or(cmp.Compare(a.Library.Root, b.Library.Root), cmp.Compare(a.Export, b.Export))
	})
	for i, use := range uses {
		if i == 0 || uses[i-1].Library != use.Library {
			at, isElsewhere := strings.CutPrefix(use.Library.Root, "/")
			if !isElsewhere {
				at = path.Join(s.repo.Path, at)
			}
			all = append(all, Borrowing{Path: at})
		}
		b := &all[len(all)-1]
		if b.Uses = append(b.Uses, use.ExportUse); use.Imported && (b.Imported == nil || b.Imported[len(b.Imported)-1] != use.Export) {
			b.Imported = append(b.Imported, use.Export)
		}
	}
	return all
}
