package query

import (
	"cmp"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

// Consumer is a service that uses the thing asked about.
type Consumer struct {
	Service    string     `json:"service"`
	Via        graph.Via  `json:"via"`
	Rung       graph.Rung `json:"resolved_by" column:"also=rung"`
	Confidence float64    `json:"confidence"`
	Client     bool       `json:"client"`
	// Version is the one of a library that it asks for.
	Version string `json:"version,omitempty"`
	// Through lists the gateways on the way.
	Through  []string   `json:"through,omitempty"`
	Evidence []string   `json:"evidence"`
	Calls    []string   `json:"calls" column:"hidden"`
	Ship     graph.Ship `json:"ship" column:"hidden"`
	Stack    string     `json:"stack" column:"hidden"`
	Owners   []string   `json:"owners" column:"hidden"`
	Envs     []string   `json:"envs,omitempty" column:"hidden,emptyIsAll"`
}

// Gateway only forwards the calls of others.
type Gateway struct {
	Service  string   `json:"service"`
	To       string   `json:"to"`
	Owners   []string `json:"owners"`
	Evidence []string `json:"evidence"`
}

func (r *request) consumers() error {
	if library, err := r.askedLibrary(); err != nil {
		return err
	} else if library != nil {
		return r.libraryConsumers(library)
	}
	f, err := find(r.m, r.target())
	if err != nil {
		return err
	}
	subject := f.target.String()
	if r.query.Field != nil {
		subject += " field " + r.query.Field.Text
		if err := r.narrowToField(f); err != nil {
			return err
		}
	}
	rows, rowsErr := describe(r.m, f.uses.with(calls), consumerOf)
	maybe, maybeErr := describe(r.m, f.uses.maybe(), consumerOf)
	gateways, gatewaysErr := describe(r.m, f.uses.with(forwards), gatewayOf)
	blind, blindErr := blindSpots(r.m, f.owners, f.target)
	if err := cmp.Or(rowsErr, maybeErr, gatewaysErr, blindErr); err != nil {
		return err
	}
	r.Title, r.subject, r.hops = "Consumers of "+subject, subject, f.hops
	r.Notes = append(f.notes, blind...)
	r.Gateways = tabulate(gateways)
	if maybe, err = refine(r.query, maybe); err != nil {
		return err
	}
	r.Maybe = tabulate(maybe)
	reason := nobodyUses(subject, gateways, len(f.uses.maybe()))
	if f.unknown != nil {
		r.Unknown, reason = true, sentence(f.unknown.Error())
	}
	return setRows(r, rows, reason)
}

func nobodyUses(target string, gateways []Gateway, maybes int) string {
	reason := "No service on the map is seen to use " + target + "."
	if maybes > 0 {
		reason = "No service on the map is seen to use " + target + ", but some may."
	}
	if len(gateways) > 0 {
		reason += " A gateway forwards to it, so callers outside the estate may."
	}
	return reason
}

// describe makes a row of each use, with what the map knows of the user.
func describe[R any](m mapdb.Map, found []use, row func(use, mapdb.Brief) R) ([]R, error) {
	rows := make([]R, len(found))
	for i, u := range found {
		service, err := m.Brief(u.from)
		if err != nil {
			return nil, err
		}
		u.evidence, u.calls, service.Owners = union(u.evidence), union(u.calls), orEmpty(service.Owners)
		rows[i] = row(u, service)
	}
	return rows, nil
}

func consumerOf(u use, s mapdb.Brief) Consumer {
	return Consumer{
		Service: s.Name, Via: u.via, Rung: u.rung, Confidence: u.rung.Confidence(), Client: s.Ship == graph.ShipClient,
		Through: u.gateways, Evidence: u.evidence, Calls: u.calls, Ship: s.Ship, Stack: s.Stack, Owners: s.Owners, Envs: u.env,
	}
}

func gatewayOf(u use, s mapdb.Brief) Gateway { return Gateway{s.Name, u.to, s.Owners, u.evidence} }

func senderOf(u use, s mapdb.Brief) Sender { return Sender{s.Name, u.calls, s.Owners, u.evidence} }
