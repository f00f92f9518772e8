package messaging

import (
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/internal/place/deploy"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/survey"
	"estate/stacks/signal"
)

// addFeeds takes in what the deployment files say of where messages go.
func (b *Bus) addFeeds(d *directory.Directory) {
	for _, repo := range d.Repos {
		named := func(text string) string {
			return key(withWildcards(b.aliases.follow(repo, shortName(withEnvironment(text)))))
		}
		for _, planned := range repo.Plan.Feeds {
			one := feed{
				broker: planned.Broker, from: named(planned.From.String()), group: planned.Group.String(), filter: planned.Filter, at: planned.At(),
			}
			switch to := named(planned.To); {
			case planned.Broker == signal.FromRequest || planned.Broker == signal.FromSchedule:
			case planned.Into == signal.IntoFunction:
				b.addReader(d, repo, planned, to)
			case planned.Into == signal.IntoBound:
				binding := &end{action: trace.Bind, broker: one.broker, exchange: one.from, queue: to, topic: key(one.group), at: one.at}
				if binding.anyKey = strings.Contains(one.group, "{"); binding.anyKey {
					binding.topic = ""
				}
				b.bindings[to] = append(b.bindings[to], binding)
			case planned.Into == signal.IntoGroup:
				b.groups[to] = append(b.groups[to], one)
			case one.from != anyTopic || one.broker == signal.EventBridge:
				b.feeds[to] = append(b.feeds[to], one)
			}
		}
	}
}

// addReader subscribes the service that runs a workload, or a function that another repository deploys.
func (b *Bus) addReader(d *directory.Directory, repo *survey.Repo, planned deploy.Feed, to string) {
	s := d.Running(repo, planned.To)
	if found := servicesOf(b.functions[to]); s == nil && len(found) == 1 {
		s = found[0]
	}
	if s != nil {
		for _, e := range byEventType(b.namers[s.ID].expand(s, survey.MessageOf(trace.Subscribe, planned, trace.Place{}), planned.At())) {
			e.configured = true
			b.ends[s.ID] = append(b.ends[s.ID], e)
		}
	}
}
