package web

import (
	"slices"
	"strings"

	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
	"estate/ladder/route"
)

// learnDomains finds the company's domains that no file states. One match with a third party is
// chance; two services named under a domain, one whose long name is spelled out, or a host whose paths are nearly all ours, is not.
func (w *Web) learnDomains() {
	named, spelled := map[string][]*service{}, map[string]bool{}
	// fits says, for each host, which of the paths sent to it a service answers.
	fits := map[string]map[string]bool{}
	for _, groups := range w.groups {
		for _, g := range groups {
			host := g.base.Host
			domain := address.Domain(host)
			if !g.base.IsReal() || w.directory.IsOurs(host) || address.IsNumeric(host) ||
				address.Vendors.Has(address.Label(domain)) || address.IsHosted(host) {
				continue
			}
			name := directory.WithoutEnvironment(address.Label(host))
			if match := w.directory.Named(g.from, name); len(match.Services) > 0 {
				if fitting := w.bestFitting(g, match.Services); len(fitting) == 1 && fitting[0] != g.from {
					named[domain] = directory.Add(named[domain], fitting[0])
					spelled[domain] = spelled[domain] || match.Exact && len(words.Roles.Without(words.Split(name))) > 1
				}
			}
			if fits[host] == nil {
				fits[host] = map[string]bool{}
			}
			for _, r := range g.requests {
				if key := route.Key(r.path); route.StrengthOf(r.path) > route.Anonymous && !r.guess {
					fits[host][key] = fits[host][key] || len(directory.Without(w.answerers(r), g.from)) > 0
				}
			}
		}
	}
	for domain, services := range named {
		if len(services) > 1 || spelled[domain] {
			w.directory.AddDomain(domain)
		}
	}
	for host, paths := range fits {
		if fitting := countTrue(paths); fitting >= minOwnPaths && 5*fitting >= 4*len(paths) && !strings.Contains(host, "*") {
			w.directory.AddDomain(host)
		}
	}
}

// minOwnPaths is how many different paths on a host must be ours before the host is.
const minOwnPaths = 3

func (w *Web) answerers(r *request) []*service {
	var found []*service
	for _, e := range w.endpoints.Anywhere(r.method, r.path) {
		found = append(found, e.Service)
	}
	return found
}

func countTrue(set map[string]bool) int {
	count := 0
	for _, holds := range set {
		if holds {
			count++
		}
	}
	return count
}

// mayBeOurs says that a host which is taken for a third party's gets a path that one of the estate's routes spells out as few others would.
func (w *Web) mayBeOurs(r *request, host string) bool {
	if !r.base.IsReal() || address.IsPrivate(host) || hasVendor(host) || w.chart.IsExternal(r.from, host) {
		return false
	}
	return slices.ContainsFunc(w.endpoints.Anywhere(r.method, r.path), func(e *endpoints.Endpoint) bool {
		return e.Service != r.from && route.StrengthOf(e.Path) == route.Strong
	})
}
