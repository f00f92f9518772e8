package web

import (
	"regexp"
	"slices"
	"strings"

	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/survey"
	"estate/stacks/signal"
)

// registered is a service under the name that it gives a registry.
type registered struct {
	name    string
	service *service
}

// registries lists the services of each repository that register themselves and have routes.
// Those of other repositories are left out: their registry's address is mostly localhost, which tells nothing.
func (w *Web) registries() map[*survey.Repo][]registered {
	all := map[*survey.Repo][]registered{}
	for _, s := range w.directory.Services {
		names := w.resolvers[s.ID].WithRole(signal.AppName)
		if len(names) > 0 && len(w.endpoints.Routes(s)) > 0 && w.usesPlatform(s, "discovery") {
			all[s.Repo] = append(all[s.Repo], registered{strings.ToLower(directory.Stated(names[0].Value)), s})
		}
	}
	return all
}

func (w *Web) usesPlatform(s *service, kind string) bool {
	return slices.ContainsFunc(w.resolvers[s.ID].WithRole(signal.PlatformURL), func(setting settings.Setting) bool {
		return setting.Kind == kind
	})
}

// addRegistered gives a gateway with no rules of its own the rule /NAME/… for each service of its registry.
// One with a config server may get rules from there that we cannot see.
func (w *Web) addRegistered(s *service, registries map[*survey.Repo][]registered, at string) {
	if !w.usesPlatform(s, "discovery") || w.usesPlatform(s, "config") {
		return
	}
	for _, peer := range registries[s.Repo] {
		if peer.service == s || peer.name == "" {
			continue
		}
		w.addRule(s, &signal.Forward{
			Match: signal.MatchTemplate, Path: "/" + peer.name + "/{rest...}", Upstream: signal.Text{{Kind: signal.Discovered, Name: peer.name}},
			Rewrites: []signal.Rewrite{{Pattern: "^/" + regexp.QuoteMeta(peer.name)}},
		}, at)
	}
}
