package messaging

import (
	"cmp"
	"slices"
	"strings"

	"estate/ladder/graph"
	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/place/settings"
	"estate/ladder/internal/words"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// Topics returns what a service publishes and subscribes to. A guess counts if it is heard, or its name is known.
func (b *Bus) Topics(s *directory.Service, known map[string]bool) []graph.Topic {
	var topics []graph.Topic
	for _, e := range b.ends[s.ID] {
		if e.shown == "" || e.guess && !b.heard[e] && !known[e.shown] || e.action != trace.Publish && !b.isReading(e) {
			continue
		}
		topic := graph.Topic{Name: e.shown, Role: graph.Subscribes, Evidence: []string{e.at}}
		if e.action == trace.Publish {
			topic.Role = graph.Publishes
		}
		topics = append(topics, topic)
	}
	slices.SortFunc(topics, func(a, b graph.Topic) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Role, b.Role)) })
	var merged []graph.Topic
	for _, topic := range topics {
		if last := len(merged) - 1; last >= 0 && merged[last].Name == topic.Name && merged[last].Role == topic.Role {
			merged[last].Evidence = append(merged[last].Evidence, topic.Evidence...)
		} else {
			merged = append(merged, topic)
		}
	}
	for i := range merged {
		merged[i].Evidence = chart.SortEvidence(merged[i].Evidence)
	}
	return merged
}

// Queue is a service's use of a queue that is a piece of infrastructure by itself.
type Queue struct {
	Kind, Name, At string
	User           *directory.Service
	// Unset says that Name is that of a variable with no value; Held, that only a setting shows the use.
	Reads, Unset, Held bool
	// Vague says that the name could be that of any queue.
	Vague bool
}

// Queues returns the hosted queues that services use.
func (b *Bus) Queues() []Queue {
	var queues []Queue
	names := map[string]string{}
	for _, e := range slices.Concat(b.ends...) {
		if e.broker == "sqs" && e.name() != "" && !route.IsTopicPattern(e.name()) {
			names[e.name()] = cmp.Or(names[e.name()], e.shown)
			queue := Queue{Kind: e.broker, Name: names[e.name()], At: e.at, User: e.service, Reads: e.action == trace.Subscribe}
			queue.Unset, queue.Vague = e.name()[0] == '$', len((plumbing+"main my test local ").Without(words.Split(e.name()))) == 0
			queues = append(queues, queue)
		}
	}
	queues = append(queues, b.held...)
	slices.SortStableFunc(queues, func(a, b Queue) int { return a.User.ID - b.User.ID })
	return queues
}

// addHeld keeps the hosted queues that a service's own settings take from a variable with no value, and that no message was seen
// to use, if the variable names a service. Any other name may be given a value for each holder.
func (b *Bus) addHeld(d *directory.Directory, s *directory.Service, r *settings.Resolver) {
	isVariable := func(s settings.Setting) bool {
		return !s.Shared && len(s.Value) == 1 && s.Value[0].Kind == signal.Variable
	}
	namesService := func(stem string) bool { return !words.IsGeneric(stem) && len(d.Named(s, stem).Services) == 1 }
	for _, setting := range r.Settings(isVariable) {
		variable := setting.Value[0].Name
		if !strings.Contains(strings.ToLower(variable), "sqs") {
			continue
		}
		list := words.Split(variable)
		if !slices.Contains(list, "queue") || !words.Addresses.HasAny(list) || isVague(variable) || r.Used(variable) {
			continue
		}
		values := r.Peek(setting.Text())
		if len(values) == 1 && isOneVariable(values[0].Text) && slices.ContainsFunc(words.LooseStems(variable), namesService) {
			b.held = append(b.held, Queue{Kind: "sqs", Name: "$" + variable, At: setting.At(), User: s, Unset: true, Held: true})
		}
	}
}
