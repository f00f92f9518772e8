// Package infra finds the stores and brokers that services use, and tells their instances apart.
package infra

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/join/messaging"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
)

// identity is equal for the uses of one instance.
type identity struct {
	kind, name string
	// scope is where the name holds: a service, a repository, a project or a namespace. It is empty for everywhere.
	scope string
}

type instance struct {
	identity
	uses  []use
	users []*directory.Service
}

// Stores holds the instances of the estate.
type Stores struct {
	chart     *chart.Chart
	instances []*instance
	index     map[identity]*instance
}

// Find gathers the stores and brokers of all services.
func Find(d *directory.Directory, resolvers []*settings.Resolver, bus *messaging.Bus, c *chart.Chart) *Stores {
	all := &Stores{chart: c, index: map[identity]*instance{}}
	found := make([][]use, len(d.Services))
	d.Each(func(s *directory.Service) {
		if len(s.Parts) > 0 {
			found[s.ID] = usesOf(d, s, resolvers[s.ID])
		}
	})
	joinClusters(found)
	joined := joinBrokers(found, bus.Exchanges())
	askAboutVariables(found, joined, c)
	placed := placedDatabases(found)
	for _, uses := range found {
		for _, one := range uses {
			id, ok := joined[brokerUser{one.Kind, one.service}]
			if !ok {
				id = identify(one)
			}
			if other := placed[id]; other != (identity{}) && !address.IsLocal(one.Host) {
				id = other
			}
			all.add(id, one)
		}
	}
	return all
}

func (all *Stores) add(id identity, one use) {
	found := all.index[id]
	if found == nil {
		found = &instance{identity: id}
		all.index[id], all.instances = found, append(all.instances, found)
	}
	if last := len(found.users) - 1; last < 0 || found.users[last] != one.service {
		found.users = append(found.users, one.service)
	}
	found.uses = append(found.uses, one)
}

func identify(one use) identity {
	one.Host = wholeOf(one.Host)
	id := identity{kind: one.Kind, name: one.Host}
	port := cmp.Or(one.Port, address.DefaultPort(one.Kind))
	if address.IsBroker(one.Kind) && !address.IsNumeric(one.Host) {
		port = address.DefaultPort(one.Kind) // a broker has a port for each listener
	}
	if port != 0 {
		id.name += ":" + strconv.Itoa(port)
	}
	label, rest, _ := strings.Cut(one.Host, ".")
	switch {
	case one.secret != "":
		return identifySecret(one)
	case !one.isReal():
		return identifyUnplaced(one)
	case one.server != nil:
		id.name = strings.ToLower(one.server.Name)
		id.scope = cmp.Or(one.server.Scope.Project, one.server.Scope.Namespace, one.server.Repo.Path)
	case strings.Contains(rest, "svc"):
		id.name, id.scope = label, address.Label(rest)
	case rest != "":
	case one.running != nil && one.running.Scope.Namespace != "":
		id.name, id.scope = label, one.running.Scope.Namespace
	case isEveryonesName(label) && !address.IsBroker(one.Kind):
		id.name, id.scope = label, one.service.Repo.Path
	default:
		id.name = label
	}
	return id
}

// isEveryonesName says whether a bare host name is what any project calls its own store.
func isEveryonesName(label string) bool {
	list := words.Split(label)
	return len(list) == 1 && address.KindNamed(label) != "" ||
		len(words.Set(" db database cache store sql pg data search ").Without(list)) == 0
}

// AddQueues adds the hosted queues, each of which is an instance. It comes after all edges are known.
func (all *Stores) AddQueues(bus *messaging.Bus) {
	queues := bus.Queues()
	readers, senders := map[string][]*directory.Service{}, map[string][]*directory.Service{}
	for _, queue := range queues {
		if queue.Reads {
			readers[queue.Name] = directory.Add(readers[queue.Name], queue.User)
		} else if !queue.Held {
			senders[queue.Name] = directory.Add(senders[queue.Name], queue.User)
		}
	}
	for _, queue := range queues {
		id := identity{kind: queue.Kind, name: queue.Name}
		// Readers of one queue take each other's messages, so two that only agree on a variable's name probably have one each.
		isKnownTo := func(sender *directory.Service) bool { return sender == queue.User || all.talk(sender, queue.User) }
		if queue.Reads && queue.Unset && len(readers[queue.Name]) > 1 && !slices.ContainsFunc(senders[queue.Name], isKnownTo) {
			id.scope = queue.User.Name
		}
		if queue.Vague && (len(readers[queue.Name]) == 0 || len(senders[queue.Name]) == 0) {
			id.scope = queue.User.Repo.Path // a name that any template may bring, with nobody at the other end
		}
		all.add(id, use{Store: address.Store{Kind: queue.Kind}, service: queue.User, evidence: []string{queue.At}})
	}
}

// talk says whether either service depends on the other in some way besides messages.
func (all *Stores) talk(a, b *directory.Service) bool {
	return slices.ContainsFunc(slices.Concat(all.chart.Vias(a, b), all.chart.Vias(b, a)), func(via graph.Via) bool {
		return via != graph.ViaQueue
	})
}

// merged joins the instances that are one store in several deployments: those of a kind and name that have users in common.
func (all *Stores) merged() []*instance {
	type held struct {
		kind, name string
		user       *directory.Service
	}
	slices.SortStableFunc(all.instances, func(a, b *instance) int { return len(b.users) - len(a.users) })
	holders := map[held]*instance{}
	var kept []*instance
	for _, one := range all.instances {
		into := holders[held{one.kind, one.name, one.users[0]}]
		if into == nil || slices.ContainsFunc(one.users,
			func(user *directory.Service) bool { return holders[held{one.kind, one.name, user}] != into }) {
			into, kept = one, append(kept, one)
		} else {
			into.uses = append(into.uses, one.uses...)
		}
		for _, user := range one.users {
			if key := (held{one.kind, one.name, user}); holders[key] == nil {
				holders[key] = into
			}
		}
	}
	return kept
}

// Drawn returns the instances as the map lists them. A name that several have gets its scope, and then its kind.
func (all *Stores) Drawn() []graph.Infra {
	instances := all.merged()
	names := make([]string, len(instances))
	for i, one := range instances {
		names[i] = one.name
	}
	for _, longer := range []func(*instance) string{
		func(one *instance) string { return strings.TrimPrefix(one.scope+"/"+one.name, "/") },
		func(one *instance) string { return one.kind + ":" + strings.TrimPrefix(one.scope+"/"+one.name, "/") },
	} {
		counts := map[string]int{}
		for _, name := range names {
			counts[name]++
		}
		for i, one := range instances {
			if counts[names[i]] > 1 || names[i] == one.kind && !one.uses[0].isReal() {
				names[i] = longer(one)
			}
		}
	}
	drawn := make([]graph.Infra, len(instances))
	for i, one := range instances {
		drawn[i] = all.draw(one, names[i])
	}
	slices.SortFunc(drawn, func(a, b graph.Infra) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name)) })
	return drawn
}

func (all *Stores) draw(one *instance, name string) graph.Infra {
	drawn := graph.Infra{Kind: one.kind, Technology: one.kind, Name: name}
	slices.SortStableFunc(one.uses, func(a, b use) int {
		return cmp.Or(cmp.Compare(a.service.Name, b.service.Name), cmp.Compare(b.Database, a.Database))
	})
	always := false
	for _, u := range one.uses {
		if last := len(drawn.Uses) - 1; last < 0 || drawn.Uses[last].Service != u.service.Name ||
			u.Database != "" && drawn.Uses[last].Database != u.Database {
			drawn.Uses, drawn.Users = append(drawn.Uses, graph.Use{Service: u.service.Name, Database: u.Database}),
				append(drawn.Users, u.service.Name)
		}
		current := &drawn.Uses[len(drawn.Uses)-1]
		current.Evidence = append(current.Evidence, u.evidence...)
		drawn.Evidence, drawn.Envs, always = append(drawn.Evidence, u.evidence...), append(drawn.Envs, u.envs...), always || len(u.envs) == 0
		for _, at := range u.evidence {
			all.chart.Note(at, "connects to "+one.kind, chart.OutcomeStore, u.service.Name+" uses "+name)
		}
	}
	for i := range drawn.Uses {
		drawn.Uses[i].Evidence = chart.SortEvidence(drawn.Uses[i].Evidence)
	}
	drawn.Users, drawn.Evidence, drawn.Envs = slices.Compact(drawn.Users), chart.SortEvidence(drawn.Evidence), chart.Sorted(drawn.Envs)
	if drawn.UsedBy = drawn.Users; always {
		drawn.Envs = nil
	}
	return drawn
}
