package survey

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"estate/ladder/graph"
	"estate/ladder/internal/place/layout"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// ownership is what a repository says of its owners.
type ownership struct {
	rules []ownerRule
	// byFolder holds the owner of the only component in a folder's catalog, and byName those of all, by their folded names.
	byFolder, byName map[string]string
}

type ownerRule signal.Ownership

func (s surveyor) ownership() ownership {
	found := ownership{byFolder: map[string]string{}, byName: map[string]string{}}
	for _, file := range s.divided.Files {
		for _, rule := range file.Owners {
			found.rules = append(found.rules, ownerRule(rule))
		}
		for i, component := range file.Components {
			dir := layout.DirOf(file.Path)
			if found.byName[words.Fold(component.Name)] = component.Owner; i == 0 {
				found.byFolder[dir] = component.Owner
			} else if found.byFolder[dir] != component.Owner {
				delete(found.byFolder, dir)
			}
		}
	}
	return found
}

// addOwners takes a unit's owners from its deed, else from CODEOWNERS, else from a catalog.
func (s surveyor) addOwners(unit *Unit) {
	for _, rule := range s.owners.rules {
		if rule.covers(unit.Dir) {
			unit.Owners, unit.PartOwners = rule.Owners, nil
		} else if rule.mayBeWithin(unit.Dir) {
			unit.PartOwners = append(unit.PartOwners, graph.Ownership(rule))
		}
	}
	if len(unit.Deed.Owners) > 0 {
		unit.Owners = unit.Deed.Owners
	}
	owner := s.owners.byName[words.Fold(path.Base(path.Join(s.repo.Name, unit.Dir)))]
	for dir := unit.Dir; owner == ""; dir = path.Dir(dir) {
		if owner = s.owners.byFolder[dir]; dir == "." {
			break
		}
	}
	if len(unit.Owners) == 0 && owner != "" {
		unit.Owners = []string{owner}
	}
}

// covers says whether the rule takes every file of a folder.
func (r ownerRule) covers(dir string) bool {
	pattern := strings.TrimSuffix(strings.TrimSuffix(strings.TrimSuffix(r.Pattern, "/**"), "/*"), "/")
	if pattern == "" || pattern == "*" || pattern == "**" {
		return true
	}
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	matched, _ := doublestar.Match(strings.TrimPrefix(pattern, "/")+"/**", dir+"/file") // a bad pattern matches nothing
	return matched
}

// mayBeWithin says whether the rule could take some file of a folder.
func (r ownerRule) mayBeWithin(dir string) bool {
	base, _ := doublestar.SplitPattern(strings.Trim(r.Pattern, "/"))
	return layout.Within(base, dir) || layout.Within(dir, base)
}
