package diff

import (
	"fmt"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/query"
)

// Name says what is removed, without its service.
func (r Removal) Name() string {
	switch r.Kind {
	case KindEndpoint:
		return r.Method + " " + r.Path
	case KindService:
		return "service " + r.Service
	}
	return string(r.Kind) + " " + r.Topic
}

func (c *change) removals(p pair) []Removal {
	if p.after == nil {
		return []Removal{{Kind: KindService, Service: p.name, target: query.Target{Service: p.name}}}
	}
	var removed []Removal
	for _, e := range p.lost {
		removed = append(removed, Removal{
			Kind: KindEndpoint, Service: p.name, Method: e.Method, Path: e.Path, RenamedTo: successor(e, p.added),
			Was:    c.inRepo(append(codeEvidence(*p.before, e), e.Evidence...)),
			target: query.Target{Service: p.name, Method: e.Method, Path: e.Path},
		})
	}
	// A topic names no service, so one that moves within the repo is still there.
	for _, topic := range topicsMissingFrom(p.before.Topics, c.after.Services...) {
		removal := Removal{Kind: KindSubscription, Service: p.name, Topic: topic.Name, Was: c.inRepo(topic.Evidence)}
		for _, added := range topicsMissingFrom(p.after.Topics, *p.before) {
			if added.Role == topic.Role && shareALine(added.Evidence, topic.Evidence) {
				removal.RenamedTo = added.Name
			}
		}
		if topic.Role == graph.Publishes {
			removal.Kind, removal.target = KindTopic, query.Target{Service: p.name, Topic: topic.Name}
		}
		removed = append(removed, removal)
	}
	return removed
}

// remarks says where a service's contract and its code do not vouch for each other.
func (c *change) remarks(p pair) []string {
	var notes []string
	for _, e := range p.stale {
		notes = append(notes, fmt.Sprintf("%s still lists %s %s, but its code is gone.", c.inRepo(e.Evidence), e.Method, e.Path))
	}
	if len(p.before.Endpoints) > 0 && len(inCode(*p.before)) == 0 {
		notes = append(notes, fmt.Sprintf("The endpoints of %s are known only from its contract or deed, so one deleted from the code alone is not seen.", p.name))
	}
	return notes
}

func (c *change) inRepo(evidence []string) string {
	if len(evidence) == 0 {
		return ""
	}
	return strings.TrimPrefix(evidence[0], c.repo+"/")
}

func topicsMissingFrom(topics []graph.Topic, services ...graph.Service) []graph.Topic {
	return slices.DeleteFunc(slices.Clone(topics), func(topic graph.Topic) bool {
		return slices.ContainsFunc(services, func(s graph.Service) bool { return len(topicEvidence(s, topic.Name, topic.Role)) > 0 })
	})
}

func topicEvidence(service graph.Service, name string, role graph.Role) []string {
	for _, topic := range service.Topics {
		if topic.Name == name && topic.Role == role {
			return topic.Evidence
		}
	}
	return nil
}

// unheardSenders returns those who send to a topic that loses its last handler. Whether
// that breaks them depends on whether it carries commands or news, which the map does not know.
func unheardSenders(view *graph.Graph, removal Removal) []User {
	senders := []User{}
	for _, s := range view.Services {
		if s.Name == removal.Service {
			continue
		}
		if len(topicEvidence(s, removal.Topic, graph.Subscribes)) > 0 {
			return []User{}
		}
		if evidence := topicEvidence(s, removal.Topic, graph.Publishes); len(evidence) > 0 {
			senders = append(senders, User{Service: s.Name, Via: graph.ViaQueue, Client: s.Client, Owners: append([]string{}, s.Owners...), Evidence: evidence})
		}
	}
	return senders
}
