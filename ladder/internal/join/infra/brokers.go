package infra

import (
	"slices"
	"strconv"
	"strings"

	"estate/ladder/internal/join/messaging"
	"estate/ladder/internal/place/address"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
)

// This file holds what shows that services are on one broker, whatever addresses their files give.

const (
	// hostedBrokers carry messages with no broker that a service would give the address of.
	hostedBrokers words.Set = " storage-queue eventhub eventgrid "
	// conventionalPorts are those of brokers' other protocols, and of the tools beside them.
	conventionalPorts words.Set = " 80 443 1883 2181 5552 5672 6222 8080 8081 8082 8083 8161 8222 8883 9001 "
)

// brokerUser is a service's side of one kind of broker.
type brokerUser struct {
	kind    string
	service *directory.Service
}

// peerage says who is on one broker with whom.
type peerage struct {
	peers map[brokerUser][]*directory.Service
	order []brokerUser
	// lines holds a line at which each sends or receives.
	lines map[brokerUser]string
}

func (p *peerage) add(kind string, a, b messaging.Side) {
	for _, pair := range [...][2]messaging.Side{{a, b}, {b, a}} {
		side := brokerUser{kind, pair[0].Service}
		if p.peers[side] == nil {
			p.order, p.lines[side] = append(p.order, side), pair[0].At
		}
		p.peers[side] = append(p.peers[side], pair[1].Service)
	}
}

func peerageOf(uses [][]use, exchanges []messaging.Exchange) *peerage {
	p := &peerage{peers: map[brokerUser][]*directory.Service{}, lines: map[brokerUser]string{}}
	for _, x := range exchanges {
		if x.From.Broker == x.To.Broker && address.IsBroker(x.To.Broker) {
			p.add(x.To.Broker, x.From, x.To)
		} else if kind := commonBroker(x.To.Broker, uses[x.From.Service.ID], uses[x.To.Service.ID]); kind != "" {
			p.add(kind, x.From, x.To)
		}
	}
	firsts := map[address.Store]messaging.Side{}
	for _, one := range slices.Concat(uses...) {
		if !address.IsBroker(one.Kind) || !address.IsLocal(one.Host) || !isAgreedPort(one.Kind, one.Port) {
			continue
		}
		key, side := address.Store{Kind: one.Kind, Port: one.Port}, messaging.Side{Service: one.service, At: one.evidence[0]}
		if first, isKnown := firsts[key]; isKnown && first.Service != one.service {
			p.add(one.Kind, first, side)
		} else if !isKnown {
			firsts[key] = side
		}
	}
	return p
}

// isAgreedPort says whether two teams would not choose a port by chance, as they would 5673 or 29092.
func isAgreedPort(kind string, port int) bool {
	const near, thousands = 10, 10000
	distance := port%thousands - address.DefaultPort(kind)%thousands
	return port != 0 && (distance < -near || distance > near) && !conventionalPorts.Has(strconv.Itoa(port))
}

// joinBrokers gives a service with no address for its broker that of the services it exchanges messages with.
// One whose connection was not seen at all, as when a library from elsewhere makes it, is given a use.
func joinBrokers(uses [][]use, exchanges []messaging.Exchange) map[brokerUser]identity {
	p := peerageOf(uses, exchanges)
	peers, order := p.peers, p.order
	connects := func(key brokerUser) bool {
		return slices.ContainsFunc(uses[key.service.ID], func(one use) bool { return one.Kind == key.kind })
	}
	joined := map[brokerUser]identity{}
	// Each repository may run a broker of its own to develop against, but those who exchange messages have one.
	takes := func(peer use, id identity) bool {
		return peer.server != nil && peer.server.Scope.Project != "" && !strings.HasPrefix(id.scope+"/", peer.server.Repo.Path+"/")
	}
	spread := func(start brokerUser, id identity) {
		for queue := []*directory.Service{start.service}; len(queue) > 0; queue = queue[1:] {
			for _, peer := range peers[brokerUser{start.kind, queue[0]}] {
				key := brokerUser{start.kind, peer}
				_, done := joined[key]
				if placed := placedOf(uses[peer.ID], start.kind); !done && (placed == nil || peer != start.service && takes(*placed, id)) {
					joined[key], queue = id, append(queue, peer)
				}
			}
		}
	}
	for _, key := range order {
		_, done := joined[key]
		if placed := placedOf(uses[key.service.ID], key.kind); placed != nil && !done {
			spread(key, identify(*placed))
		}
	}
	for _, key := range order {
		// A broker with no address is on the map only where two peers are seen to connect to it.
		meets := slices.ContainsFunc(peers[key], func(peer *directory.Service) bool { return connects(brokerUser{key.kind, peer}) })
		if _, done := joined[key]; !done && meets && connects(key) && placedOf(uses[key.service.ID], key.kind) == nil {
			spread(key, identity{kind: key.kind, name: key.kind, scope: key.service.Name})
		}
	}
	for _, key := range order {
		if _, isJoined := joined[key]; isJoined && !connects(key) {
			one := use{Store: address.Store{Kind: key.kind}, service: key.service, evidence: []string{p.lines[key]}}
			uses[key.service.ID] = append(uses[key.service.ID], one)
		}
	}
	return joined
}

func placedOf(uses []use, kind string) *use {
	if i := slices.IndexFunc(uses, func(one use) bool { return one.Kind == kind && (one.isReal() || one.secret != "") }); i >= 0 {
		return &uses[i]
	}
	return nil
}

// commonBroker returns the kind of broker that carries two services' messages: the one stated, or else the only one that both connect to.
func commonBroker(stated string, a, b []use) string {
	found := ""
	for _, one := range a {
		switch {
		case one.Kind != stated && !address.IsBroker(one.Kind) && (stated != "celery" || one.Kind != "sqs"),
			!slices.ContainsFunc(b, func(other use) bool { return other.Kind == one.Kind }):
		case one.Kind == stated:
			return stated
		case address.IsBroker(stated), hostedBrokers.Has(stated):
		case found != "" && found != one.Kind:
			return ""
		default:
			found = one.Kind
		}
	}
	return found
}
