package infra

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
)

// addFromSecrets adds the stores whose addresses a Kubernetes Secret gives.
// No file holds one, but those who take the same key have the same.
func (u *user) addFromSecrets() {
	for _, setting := range u.resolver.Settings(func(s settings.Setting) bool { return s.Secret != "" }) {
		kind := u.kindInSecret(setting)
		isUnplaced := func(one use) bool { return one.Kind == kind && !one.isReal() && one.secret == "" }
		if kind == "" || !u.hasDriver(kind) && !slices.ContainsFunc(u.uses, isUnplaced) {
			continue
		}
		one := use{Store: address.Store{Kind: kind}, service: u.service, evidence: []string{setting.At()}, secret: setting.Secret}
		for _, w := range u.service.Workloads {
			if w.Scope.Project == "" && (one.running == nil || w.File == setting.File) {
				one.running = w
			}
		}
		if i := slices.IndexFunc(u.uses, isUnplaced); i >= 0 {
			one.Database, one.evidence = u.uses[i].Database, slices.Concat(u.uses[i].evidence[:1], one.evidence)
		}
		if one.running != nil {
			u.uses = append(slices.DeleteFunc(u.uses, isUnplaced), one)
		}
	}
}

func (u *user) kindInSecret(setting settings.Setting) string {
	list := words.Split(setting.Key)
	if len(list) == 0 || !connections.Has(list[len(list)-1]) && list[len(list)-1] != "string" {
		return ""
	}
	kind := cmp.Or(setting.Kind, address.KindNamed(setting.Key))
	if kind == "" && words.Set(" db database datasource jdbc ").HasAny(list) {
		return cmp.Or(address.KindNamed(setting.Secret), u.onlySQLDriver())
	}
	return kind
}

// identifySecret names a store by its Secret. With no namespace, a name such as db-credentials holds only in the repository that has it.
func identifySecret(one use) identity {
	id := identity{kind: one.Kind, name: one.secret, scope: one.running.Scope.Namespace}
	if name, _, _ := strings.Cut(one.secret, "/"); id.scope == "" && !isTelling(name) {
		id.scope = one.running.Repo.Path
	}
	return id
}
