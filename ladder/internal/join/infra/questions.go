package infra

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
)

// anyStore holds the words of a variable that could be that of any service's own store.
const anyStore = words.Addresses +
	"db database datasource connection connections string strings dsn jdbc port server servers broker brokers " +
	"bootstrap cache store storage main primary default read write replica spring data config app sql pg mq bus queue event events message " +
	"messaging client cluster service session sessions celery result backend name conn node nodes api search es aws test prod dev local " +
	"secret secrets credentials creds env "

// isTelling says whether a variable names one store, as BILLING_DB_URL does and DB_URL does not.
func isTelling(variable string) bool {
	return slices.ContainsFunc(anyStore.Without(words.Split(variable)), func(word string) bool { return address.KindNamed(word) == "" })
}

// askAboutVariables finds the services that take the address of a store from one telling variable, to which no file gives a value.
// The files cannot say whether that is one store, so each but the first is asked, and shares the first's if a person has said so.
func askAboutVariables(byService [][]use, joined map[brokerUser]identity, c *chart.Chart) {
	type variable struct{ kind, name string }
	firsts := map[variable]use{}
	for _, uses := range byService {
		for _, one := range uses {
			key := variable{one.Kind, words.Fold(one.variable)}
			if _, isJoined := joined[brokerUser{one.Kind, one.service}]; isJoined || one.isReal() || one.secret != "" || !isTelling(one.variable) {
				continue
			}
			first, isKnown := firsts[key]
			if !isKnown {
				firsts[key] = one
			} else if first.service != one.service && identify(first) != identify(one) {
				asked := chart.Signal{From: one.service, Kind: chart.KindStore, Value: one.variable, Via: graph.ViaDatabase, At: one.evidence[0]}
				if sharer := c.Shares(asked, []*directory.Service{first.service}); sharer != nil {
					joined[brokerUser{one.Kind, one.service}] = identityOf(byService[sharer.ID], one.Kind, sharer)
				}
			}
		}
	}
}

// identityOf returns the store of a kind that a service uses.
func identityOf(uses []use, kind string, s *directory.Service) identity {
	if i := slices.IndexFunc(uses, func(one use) bool { return one.Kind == kind }); i >= 0 {
		return identify(uses[i])
	}
	return identity{kind: kind, name: kind, scope: s.Name}
}
