package survey

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Catalog lists the units of an estate that others could depend on. It is stored as it is.
type Catalog struct {
	// Published is in the order of repositories and folders, and Names is sorted.
	Published []Published
	Names     []PackageName
}

// Published is a unit under the names of its packages.
type Published struct {
	Repo, Dir    string
	Packages     []string
	Dependencies []Dependency
	// Program says that it is run as a service too.
	Program bool
	// Used says that a unit of another repository depends on it.
	Used bool
}

// PackageName is a name by which the Published at an index is depended on.
type PackageName struct {
	Key   string
	Index int
	// Folder is the whole of a namespace that Key is the end of.
	Folder string
}

// CouldBeLibrary says whether a unit is no more than a library, if others depend on it.
func (u *Unit) CouldBeLibrary() bool {
	// A helper may listen for whoever calls it, and a framework has routes for whoever starts it.
	serves := u.HasMain && len(u.Findings.Routes)+len(u.Findings.RPCServers)+len(u.Findings.Listens) > 0
	isPublished := u.Traits.Library && len(u.Findings.Listens) == 0 && (!serves || len(u.Dockerfiles) == 0)
	// A library may bring a server for its users, or a command of its own.
	runs := u.Traits.Runnable && (u.Traits.Library || u.Traits.Browser || u.Traits.Ship != "" ||
		len(u.Findings.Routes)+len(u.Dockerfiles)+len(u.Findings.Listens)+len(u.Findings.Messages)+len(u.Functions) > 0)
	return u.Library || !runs && (isPublished || !serves && len(u.Dockerfiles) == 0)
}

// CatalogOf lists the packages of repositories, in any order.
func CatalogOf(repos []*Repo) *Catalog {
	c := &Catalog{}
	for _, repo := range slices.SortedFunc(slices.Values(repos), func(a, b *Repo) int { return cmp.Compare(a.Path, b.Path) }) {
		for i := range repo.Units {
			c.add(repo, &repo.Units[i])
		}
	}
	// Of several with one name, a library is meant.
	slices.SortStableFunc(c.Names, func(a, b PackageName) int {
		return cmp.Or(cmp.Compare(a.Key, b.Key), rank(c.Published[a.Index].Program)-rank(c.Published[b.Index].Program))
	})
	c.Names = slices.CompactFunc(c.Names, func(a, b PackageName) bool { return a.Key == b.Key && a.Folder == "" })
	for _, repo := range repos {
		for i := range repo.Units {
			for _, dependency := range slices.Concat(repo.Units[i].Dependencies, repo.Units[i].Imported) {
				if found := c.Find(dependency); found != nil && found.Repo != repo.Path {
					found.Used = true
				}
			}
		}
	}
	return c
}

func rank(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (c *Catalog) add(repo *Repo, unit *Unit) {
	names := unit.Packages
	if unit.Dir == "." {
		names = append(slices.Clip(names), repo.Remote)
	} else if repo.Remote != "" && unit.CouldBeLibrary() {
		names = append(slices.Clip(names), packageKey(repo.Remote)+":"+path.Base(unit.Dir))
	}
	published := Published{repo.Path, unit.Dir, unit.Packages, slices.Concat(unit.Dependencies, unit.Imported), !unit.CouldBeLibrary(), false}
	before := len(c.Names)
	for _, name := range names {
		// A service that is called "config" is not the public package of that name.
		if name != "" && (!published.Program && (unit.Library || !unit.Traits.Runnable) || strings.ContainsAny(name, "/:.-_")) {
			c.Names = append(c.Names, PackageName{Key: packageKey(name), Index: len(c.Published)})
		}
	}
	for _, folder := range unit.Namespaces {
		c.Names = append(c.Names, PackageName{Key: namespaceKey(folder), Index: len(c.Published), Folder: folder})
	}
	if len(c.Names) > before {
		c.Published = append(c.Published, published)
	}
}

var majorVersion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`/v\d+$`) })

func packageKey(name string) string {
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	if strings.Contains(name, "/v") {
		name = majorVersion().ReplaceAllString(name, "")
	}
	if before, _, isPinned := strings.Cut(name, ".git@"); isPinned {
		name = before
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimPrefix(name, "git+"), "https://"), ".git")
}

// builtFrom reads coordinates as JitPack does: com.github.owner:repo, or com.github.owner.repo:module.
func builtFrom(coordinates string) (repo, module string) {
	group, artifact, _ := strings.Cut(coordinates, ":")
	if !strings.HasPrefix(group, "com.git") {
		return "", ""
	}
	switch parts := strings.SplitN(group, ".", 4); len(parts) {
	case 3:
		return path.Join(parts[1]+".com", parts[2], artifact), ""
	case 4:
		repo = path.Join(parts[1]+".com", parts[2], parts[3])
		return repo, repo + ":" + artifact
	}
	return "", ""
}

// Find returns the unit that a dependency means, or nil.
func (c *Catalog) Find(dependency Dependency) *Published {
	if namespace, ok := strings.CutPrefix(dependency.Name, namespaceMark); ok {
		return c.holding(namespace)
	}
	repo, module := builtFrom(dependency.Name)
	for _, name := range [...]string{dependency.Name, dependency.URL, module, repo} {
		if name == "" || len(c.Names) == 0 {
			continue
		}
		if at, found := slices.BinarySearchFunc(c.Names, packageKey(name),
			func(n PackageName, key string) int { return cmp.Compare(n.Key, key) }); found {
			return &c.Published[c.Names[at].Index]
		}
	}
	return nil
}

// holding returns the one library that has a namespace. One that several have names none of them.
func (c *Catalog) holding(namespace string) (only *Published) {
	key := namespaceKey(namespace)
	at, _ := slices.BinarySearchFunc(c.Names, key, func(n PackageName, key string) int { return cmp.Compare(n.Key, key) })
	for ; at < len(c.Names) && c.Names[at].Key == key; at++ {
		if found := &c.Published[c.Names[at].Index]; strings.HasSuffix(c.Names[at].Folder, "/"+namespace) {
			if only != nil && only != found {
				return nil
			}
			only = found
		}
	}
	return only
}

// Loan is a unit of another repository whose code a service runs.
type Loan struct {
	*Published
	// Direct is the service's own dependency on it. It is nil if only a library depends on it.
	Direct *Dependency
}

// MostLoans bounds how much code one service takes from other repositories.
const MostLoans = 64

// LoansTo returns what a unit depends on, and what that does in turn, nearest first. cut says that there was more than MostLoans.
func (c *Catalog) LoansTo(repo string, unit *Unit) (loans []Loan, cut bool) {
	take := func(dependency *Dependency, direct bool) {
		found := c.Find(*dependency)
		switch {
		case found == nil, found.Repo == repo, slices.ContainsFunc(loans, func(l Loan) bool { return l.Published == found }):
		case len(loans) == MostLoans:
			cut = true
		case direct:
			loans = append(loans, Loan{found, dependency})
		default:
			loans = append(loans, Loan{Published: found})
		}
	}
	for i := range unit.Dependencies {
		take(&unit.Dependencies[i], true)
	}
	for i := range unit.Imported {
		take(&unit.Imported[i], true)
	}
	for i := 0; i < len(loans); i++ {
		for j := range loans[i].Dependencies {
			take(&loans[i].Dependencies[j], false)
		}
	}
	return loans, cut
}

// LendersTo returns the units whose code a repository's services run, each once.
func (c *Catalog) LendersTo(repo *Repo) (lenders []*Published) {
	for i := range repo.Units {
		if unit := &repo.Units[i]; !unit.Library {
			loans, _ := c.LoansTo(repo.Path, unit)
			for _, loan := range loans {
				if !slices.Contains(lenders, loan.Published) {
					lenders = append(lenders, loan.Published)
				}
			}
		}
	}
	return lenders
}

// UsedIn returns the folders of a repository's units on which others depend, and whose exports a survey lists only for that.
func (c *Catalog) UsedIn(repo *Repo) (dirs []string) {
	for i := range repo.Units {
		if unit := &repo.Units[i]; !unit.AlwaysOffers() && c.isUsed(repo.Path, unit.Dir) {
			dirs = append(dirs, unit.Dir)
		}
	}
	return dirs
}

func (c *Catalog) isUsed(repo, dir string) bool {
	at, _ := slices.BinarySearchFunc(c.Published, repo, func(p Published, repo string) int { return cmp.Compare(p.Repo, repo) })
	for ; at < len(c.Published) && c.Published[at].Repo == repo; at++ {
		if c.Published[at].Dir == dir {
			return c.Published[at].Used
		}
	}
	return false
}
