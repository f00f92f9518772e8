package infra

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// This file holds what places a store whose address is localhost, or is not in the estate.

const (
	relational words.Set = " postgres mysql sqlserver oracle "
	// namedAlone are the kinds whose programs name a file, bucket or table, and never a server.
	namedAlone words.Set = " db2 s3 gcs dynamodb "
)

// dropAlternatives removes the uses with no real address that a real one stands in for.
// Code that can be switched between SQL drivers uses the one that it has an address for.
func (u *user) dropAlternatives() {
	placed := slices.DeleteFunc(slices.Clone(u.uses), func(one use) bool { return !one.isReal() })
	for i, one := range u.uses {
		isFallback := func(other use) bool { return other.Kind == one.Kind && !other.isReal() && other.Database != "" }
		if at := slices.IndexFunc(u.uses, isFallback); at >= 0 && one.isReal() && one.Database == "" {
			u.uses[i].otherwise = u.uses[at].Database
		}
	}
	u.uses = slices.DeleteFunc(u.uses, func(one use) bool {
		return !one.isReal() && slices.ContainsFunc(placed, func(other use) bool {
			return other.Kind == one.Kind || one.Host == "" && relational.Has(one.Kind) && relational.Has(other.Kind)
		})
	})
}

// placeLocal leads localhost to the store that the repository's compose file publishes on that port.
func (u *user) placeLocal() {
	for i, one := range u.uses {
		if !address.IsLocal(one.Host) {
			continue
		}
		if server := u.directory.PublishedStore(u.service, one.Kind, cmp.Or(one.Port, address.DefaultPort(one.Kind))); server != nil {
			one.Host, one.server, one.evidence = strings.ToLower(server.Name), server, append(slices.Clone(one.evidence), server.At())
			u.uses[i] = one
		}
	}
}

// addAwaited adds the store that a service waits for in a compose file, if it has a driver for that kind and no address for one.
func (u *user) addAwaited() {
	// A manifest that several programs share does not say whose a driver is, but a connection in the code does.
	canUse := func(kind string) bool {
		return len(u.service.Unit.Packages) > 0 && u.hasDriver(kind) ||
			slices.ContainsFunc(u.uses, func(one use) bool { return one.Kind == kind && !address.IsLocal(one.Host) })
	}
	for _, w := range u.service.Workloads {
		byKind := map[string][]*directory.Workload{}
		var kinds []string
		for _, name := range w.After {
			answer, _ := u.directory.Scoped(strings.ToLower(name), w.Scope, w.Repo)
			if server := answer.Workload; server != nil && server.Store != "" && !slices.Contains(byKind[server.Store], server) {
				byKind[server.Store], kinds = append(byKind[server.Store], server), append(kinds, server.Store)
			}
		}
		for _, kind := range kinds {
			if server := byKind[kind][0]; len(byKind[kind]) == 1 && canUse(kind) &&
				!slices.ContainsFunc(u.uses, func(one use) bool { return one.standsFor(kind) }) {
				store := address.Store{Kind: kind, Host: strings.ToLower(server.Name)}
				u.uses = append(u.uses, use{Store: store, service: u.service, running: w, server: server, evidence: []string{w.At(), server.At()}})
			}
		}
	}
}

// standsFor says whether a use has a real address for a kind of store, or for another SQL database.
func (u use) standsFor(kind string) bool {
	return u.isReal() && (u.Kind == kind || relational.Has(kind) && relational.Has(u.Kind))
}

// addSelected adds the database that a service's own files select, where nothing gives its server.
func (u *user) addSelected() {
	for _, setting := range u.resolver.WithRole(signal.StoreDatabase) {
		kind := setting.Kind
		if setting.Shared || !u.hasDriver(kind) || slices.ContainsFunc(u.uses, func(one use) bool { return one.Kind == kind && one.Host != "" }) {
			continue
		}
		if name := directory.Stated(setting.Value); name != "" {
			u.uses = append(u.uses, use{Store: address.Store{Kind: kind, Database: name}, service: u.service, evidence: []string{setting.At()}})
		}
	}
}

// addNamedInstances adds the managed stores that the code is given by name, as in REDIS_INSTANCE_ID=sessions.
func (u *user) addNamedInstances() {
	for _, setting := range u.resolver.Settings(func(s settings.Setting) bool { return s.Deployed && instanceKind(s.Key) != "" }) {
		kind, name := instanceKind(setting.Key), strings.ToLower(directory.Stated(setting.Value))
		isKnown := func(one use) bool { return one.Kind == kind && one.isReal() }
		if name != "" && !strings.ContainsAny(name, "./, ") && !address.IsPlaceholder(name) &&
			(!setting.Shared || u.reads(setting.Key)) && !slices.ContainsFunc(u.uses, isKnown) {
			u.uses = append(u.uses, use{Store: address.Store{Kind: kind, Host: name}, service: u.service, evidence: []string{setting.At()}})
		}
	}
}

// addNamedResources adds the buckets and DynamoDB tables that a service's own settings name.
func (u *user) addNamedResources() {
	for _, setting := range u.resolver.Settings(func(s settings.Setting) bool { return !s.Shared && u.resourceKind(s.Key) != "" }) {
		for _, value := range u.resolver.Peek(setting.Text()) {
			isSample := slices.ContainsFunc(value.Sources, func(source settings.Source) bool { return source.Sample })
			if name := value.Text; !isSample && len(words.Split(name)) > 1 && !strings.ContainsAny(name, "{/:, ") && !address.IsPlaceholder(name) {
				store := address.Store{Kind: u.resourceKind(setting.Key), Database: name}
				u.uses = append(u.uses, use{Store: store, service: u.service, evidence: []string{setting.At()}, envs: value.Envs})
			}
		}
	}
}

func (u *user) resourceKind(key string) string {
	key = strings.TrimSuffix(signal.FoldKey(key), "name")
	switch {
	case strings.HasSuffix(key, "bucket") && (strings.Contains(key, "s3") || strings.Contains(key, "aws") || u.hasDriver("s3")):
		return "s3"
	case strings.HasSuffix(key, "table") && strings.Contains(key, "dynamo"):
		return "dynamodb"
	}
	return ""
}

func instanceKind(key string) string {
	key = strings.ToLower(key)
	for _, ending := range [...]string{"_instance_name", "_instance_id"} {
		if product, ok := strings.CutSuffix(key, ending); ok {
			return address.KindNamed(product)
		}
	}
	return ""
}

// identifyUnplaced names a store with no real address. It is the service's own, unless a database tells more.
func identifyUnplaced(one use) identity {
	const anyones words.Set = " db database test dev local app main default mydb mydatabase " +
		"testdb admin master public data demo sample example "
	switch name := strings.ToLower(one.Database); {
	case namedAlone.Has(one.Kind) && one.Host == "" && name != "":
		return identity{kind: one.Kind, name: name}
	case len(anyones.Without(words.Split(name))) == 0, address.IsNumeric(name), address.KindNamed(name) != "", address.IsBroker(one.Kind):
	case one.Port == 0 || one.Port == address.DefaultPort(one.Kind):
		return identity{kind: one.Kind, name: name, scope: one.service.Repo.Path}
	default:
		return identity{kind: one.Kind, name: name + ":" + strconv.Itoa(one.Port), scope: one.service.Repo.Path}
	}
	return identity{kind: one.Kind, name: one.Kind, scope: one.service.Name}
}

// placedDatabases leads from a database that is known by its name alone to the server on which other services of the repository have it.
// A name that they have on servers of several names leads nowhere.
func placedDatabases(byService [][]use) map[identity]identity {
	placed := map[identity]identity{}
	for _, one := range slices.Concat(byService...) {
		named := use{Store: address.Store{Kind: one.Kind, Database: cmp.Or(one.Database, one.otherwise)}, service: one.service}
		if from := identifyUnplaced(named); one.isReal() && !namedAlone.Has(one.Kind) && from.name != one.Kind {
			if known, isTaken := placed[from]; !isTaken {
				placed[from] = identify(one)
			} else if known.name != identify(one).name {
				placed[from] = identity{}
			}
		}
	}
	return placed
}

// addBrokersRead adds the broker of a service that sends or takes messages, and reads its address for a client that no rule describes.
func (u *user) addBrokersRead() {
	for _, part := range u.service.Parts {
		for _, read := range part.Unit.Findings.Reads {
			kind, list := address.KindNamed(read.Part.Name), words.Split(read.Part.Name)
			if !address.IsBroker(kind) || !connections.Has(list[len(list)-1]) || len(anyStore.Without(list)) > 1 {
				continue
			}
			carries := func(m trace.Message) bool { return m.Broker == kind }
			isKnown := func(one use) bool { return one.Kind == kind }
			if !slices.ContainsFunc(u.uses, isKnown) && slices.ContainsFunc(part.Unit.Findings.Messages, carries) {
				u.addConnection(trace.Store{Kind: kind, Address: signal.Text{read.Part}}, part.Cite(read.At))
			}
		}
	}
}

// forgetStandIns unplaces the stores that a service is given where another's repository runs it only to develop against:
// in a compose project that leaves that repository's own program to be started by hand.
func (u *user) forgetStandIns() {
	for i, one := range u.uses {
		if w := one.running; w != nil && one.server != nil && w.Repo != u.service.Repo && u.directory.IsBackdrop(w) {
			u.uses[i].Host, u.uses[i].server = "", nil
		}
	}
}
