package content

import (
	"maps"
	"slices"

	"estate/ladder/graph"
	"estate/query"
)

// point is a query.Point, with the hops that use it. One with no Label is a whole service.
type point struct {
	Service string `json:"service"`
	Label   string `json:"label,omitempty"`
	Users   []int  `json:"users,omitempty"`
}

// hop is a query.Hop. On is the service, topic or store that it uses.
type hop struct {
	User         string     `json:"user"`
	On           string     `json:"on"`
	Via          graph.Via  `json:"via"`
	Rung         graph.Rung `json:"rung,omitempty"`
	Call         string     `json:"call,omitempty"`
	Maybe        bool       `json:"maybe,omitempty"`
	OnlyForwards bool       `json:"onlyForwards,omitempty"`
	Evidence     []place    `json:"evidence"`
	Gateways     []string   `json:"gateways,omitempty"`
	Envs         []string   `json:"envs,omitempty"`
	Published    []place    `json:"published,omitempty"`
	Entries      int        `json:"entries"`
}

type entry struct {
	Point int     `json:"point"`
	Guess bool    `json:"guess,omitempty"`
	Chain []place `json:"chain"`
}

type entriesKey struct {
	user  string
	first *graph.Entry
	count int
}

// start is a query.Start.
type start struct {
	Owners   []string `json:"owners,omitempty"`
	Hops     []int    `json:"hops,omitempty"`
	Gateways []party  `json:"gateways,omitempty"`
	Senders  []party  `json:"senders,omitempty"`
	Notes    []int    `json:"notes,omitempty"`
	Bodies   []body   `json:"bodies,omitempty"`
}

// party is a service with the lines that give it a part in something.
type party struct {
	Service  string  `json:"service"`
	Detail   string  `json:"detail,omitempty"`
	Maybe    bool    `json:"maybe,omitempty"`
	Evidence []place `json:"evidence"`
}

func (b *builder) addStart(s query.Start) {
	if s.Target.Topic != "" {
		b.topics = append(b.topics, s.Target.Topic)
	}
	b.starts[s.Target] = b.Starts.add(start{
		Owners:   s.Owners,
		Hops:     each(s.Hops, b.hop),
		Gateways: each(s.Gateways, func(g query.Gateway) party { return party{Service: g.Service, Evidence: b.places(g.Evidence...)} }),
		Senders:  each(s.Senders, func(g query.Sender) party { return party{Service: g.Service, Evidence: b.places(g.Evidence...)} }),
		Notes:    each(s.Notes, b.Texts.add),
		Bodies:   b.bodies(s.Bodies),
	})
}

func (b *builder) hop(h query.StartHop) int {
	return b.Hops.add(hop{
		User: h.User, On: h.Used.Service, Via: h.Via, Rung: h.Rung, Call: h.Call, Maybe: h.Maybe, OnlyForwards: h.OnlyForwards,
		Evidence: b.places(h.Evidence...), Gateways: h.Gateways, Envs: h.Envs, Published: b.places(h.Published...),
		Entries: b.entries(h.User, h.Entries),
	})
}

func (b *builder) entries(user string, entries []graph.Entry) int {
	if len(entries) == 0 {
		return b.Entries.add([]entry{})
	}
	key := entriesKey{user, &entries[0], len(entries)}
	if _, isKnown := b.entriesAt[key]; !isKnown {
		b.entriesAt[key] = b.Entries.add(each(entries, func(e graph.Entry) entry {
			at := b.point(query.Point{Service: user, Kind: e.Kind, Method: e.Method, Path: e.Path, Name: e.Name})
			return entry{at, e.Guess, b.places(e.Chain...)}
		}))
	}
	return b.entriesAt[key]
}

func (b *builder) point(p query.Point) int {
	if _, isKnown := b.pointAt[p]; !isKnown {
		b.pointAt[p] = len(b.points)
		b.points, b.Points = append(b.points, p), append(b.Points, point{Service: p.Service, Label: p.String()})
	}
	return b.pointAt[p]
}

// addPoints finds the users of every point that has been named, which names more.
func (b *builder) addPoints(relation *query.Relation) error {
	b.Points = append([]point{}, b.Points...)
	for done := 0; done < len(b.points); {
		var batches [][]query.Point
		together := map[string][]query.Point{}
		for _, p := range b.points[done:] {
			// Asked for with others, a whole service or a subscription would stand in for them.
			if p.Kind == "" || p.Kind == graph.EntryTopic {
				batches = append(batches, []query.Point{p})
			} else {
				together[p.Service] = append(together[p.Service], p)
			}
		}
		done = len(b.points)
		for _, service := range slices.Sorted(maps.Keys(together)) {
			batches = append(batches, together[service])
		}
		for _, batch := range batches {
			hops, err := relation.Users(batch...)
			if err != nil {
				return err
			}
			for _, h := range hops {
				at, used := b.hop(query.StartHop{Hop: h}), b.pointAt[h.Used]
				b.Points[used].Users = append(b.Points[used].Users, at)
			}
		}
	}
	return nil
}
