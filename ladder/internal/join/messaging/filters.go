package messaging

import (
	"maps"
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/ladder/route"
	"estate/stacks/signal"
)

// labels are what a filter can see of a message.
type labels struct {
	// values holds those of each folded key, with "*" for what is unknown.
	values map[string][]string
	// all says that the message has no other keys, its body aside.
	all bool
}

func (n namer) labelsOf(m trace.Message) labels {
	found := labels{all: m.AllAttributes}
	for _, attribute := range m.Attributes {
		if found.values == nil {
			found.values = map[string][]string{}
		}
		var values []string
		for _, text := range attribute.Values {
			for _, value := range n.resolver.Peek(text) {
				values = append(values, withWildcards(value.Text))
			}
		}
		if values == nil {
			values = []string{"*"}
		}
		found.values[signal.FoldKey(attribute.Key)] = values
	}
	return found
}

// ofType narrows the labels of a line that sends several types of event to one of them.
func (l labels) ofType(kind string) labels {
	if key := signal.FoldKey(signal.EventType); len(l.values[key]) > 1 && slices.Contains(l.values[key], kind) {
		l.values = maps.Clone(l.values)
		l.values[key] = []string{kind}
	}
	return l
}

// String is equal for equal labels.
func (l labels) String() string {
	var out strings.Builder
	for _, key := range slices.Sorted(maps.Keys(l.values)) {
		out.WriteString(key + "=" + strings.Join(l.values[key], ",") + " ")
	}
	return out.String()
}

// verdict is what a filter makes of a message.
type verdict uint8

const (
	refused verdict = iota
	// possible says that nothing known of the message speaks against it, and passed that something known speaks for it.
	possible
	passed
)

func (l labels) judge(filter []signal.Condition) verdict {
	result := possible
	for _, c := range filter {
		values, has := l.values[signal.FoldKey(c.Key)]
		if !has && l.all && !strings.HasPrefix(c.Key, signal.InBody) {
			return refused
		}
		may := !has
		for _, value := range values {
			fits := slices.ContainsFunc(c.Values, func(wanted string) bool { return overlap(wanted, value) })
			if may = may || fits != c.Except || c.Except && strings.Contains(value, "*"); fits && !c.Except && value != "*" {
				result = passed
			}
		}
		if !may {
			return refused
		}
	}
	return result
}

// overlap says whether some text may be both a and b, in which "*" is any stretch. Only their two ends are compared.
func overlap(a, b string) bool {
	ends := func(text string) (start, end string) {
		if first := strings.IndexByte(text, '*'); first >= 0 {
			return text[:first], text[strings.LastIndexByte(text, '*')+1:]
		}
		return text, text
	}
	if !strings.Contains(a, "*") {
		a, b = b, a
	}
	if !strings.Contains(a, "*") {
		return a == b
	}
	startA, endA := ends(a)
	startB, endB := ends(b)
	isOpen := strings.Contains(b, "*")
	return (strings.HasPrefix(startB, startA) || isOpen && strings.HasPrefix(startA, startB)) &&
		(strings.HasSuffix(endB, endA) || isOpen && strings.HasSuffix(endA, endB))
}

// eventKeys are the attributes that name an EventBridge event, the most telling first.
var eventKeys = [...]string{signal.EventType, signal.EventSource}

// eventName is what the map calls an event, or the events that a rule takes.
func (e *end) eventName() string {
	for _, key := range eventKeys {
		values := e.labels.values[signal.FoldKey(key)]
		if i := slices.IndexFunc(e.filter, func(c signal.Condition) bool { return isAbout(c, key) }); i >= 0 {
			values = e.filter[i].Values
		}
		if len(values) > 0 && values[0] != "*" {
			return values[0]
		}
	}
	if e.action == trace.Publish || e.exchange == "" {
		return ""
	}
	return e.exchange
}

func isAbout(c signal.Condition, key string) bool {
	return !c.Except && signal.FoldKey(c.Key) == signal.FoldKey(key)
}

// byEventType makes a rule for several types of event a rule for each.
func byEventType(ends []*end) (each []*end) {
	for _, e := range ends {
		i := slices.IndexFunc(e.filter, func(c signal.Condition) bool { return isAbout(c, signal.EventType) })
		if e.broker != signal.EventBridge || i < 0 {
			each = append(each, e)
			continue
		}
		for _, one := range e.filter[i].Values {
			narrowed := *e
			narrowed.filter, narrowed.shown = slices.Clone(e.filter), one
			narrowed.filter[i].Values = []string{one}
			each = append(each, &narrowed)
		}
	}
	return each
}

// events holds the publishers of EventBridge, under each literal type and source, and all under "".
type events map[string][]*end

func (all events) add(publisher *end) {
	all[""] = append(all[""], publisher)
	for _, key := range eventKeys {
		values := publisher.labels.values[signal.FoldKey(key)]
		if len(values) == 0 || slices.ContainsFunc(values, route.IsTopicPattern) {
			values = []string{"*"}
		}
		for _, value := range values {
			all[key+" "+value] = append(all[key+" "+value], publisher)
		}
	}
}

// taken returns the publishers whose events a rule takes. A bus is often known only on deployment, so it
// decides only where both ends name theirs, or where the rule asks for no type or source.
func (all events) taken(bus string, filter []signal.Condition) []*end {
	candidates, isNarrow := all[""], false
	for _, key := range eventKeys {
		i := slices.IndexFunc(filter, func(c signal.Condition) bool { return isAbout(c, key) })
		if i >= 0 && !isNarrow && !slices.ContainsFunc(filter[i].Values, route.IsTopicPattern) {
			candidates = all[key+" *"]
			for _, value := range filter[i].Values {
				candidates = slices.Concat(candidates, all[key+" "+value])
			}
		}
		isNarrow = isNarrow || i >= 0
	}
	isNamed := func(bus string) bool { return bus != "" && bus[0] != '$' && !route.IsTopicPattern(bus) }
	return slices.DeleteFunc(slices.Clone(candidates), func(publisher *end) bool {
		judged := publisher.labels.judge(filter)
		if bus == publisher.exchange && bus != "" && !isNarrow {
			return judged == refused
		}
		return judged != passed || isNamed(bus) && isNamed(publisher.exchange) && bus != publisher.exchange
	})
}
