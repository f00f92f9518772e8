package infra

import (
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/place/directory"
)

// Database is one that holds tables, as a service connects to it.
type Database struct {
	// Instance is equal for the users of one server.
	Instance   int
	Kind, Name string
	// Placed says that the server's address is known.
	Placed bool
}

// Databases returns those of each service.
func (all *Stores) Databases() map[*directory.Service][]Database {
	found := map[*directory.Service][]Database{}
	for i, one := range all.instances {
		if !graph.HoldsTables(one.kind) {
			continue
		}
		named := map[*directory.Service]bool{}
		for _, u := range one.uses {
			named[u.service] = named[u.service] || u.Database != ""
		}
		for _, u := range one.uses {
			database := Database{Instance: i, Kind: one.kind, Name: strings.ToLower(u.Database), Placed: u.isReal()}
			if (u.Database != "" || !named[u.service]) && !slices.Contains(found[u.service], database) {
				found[u.service] = append(found[u.service], database)
			}
		}
	}
	return found
}
