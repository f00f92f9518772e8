package sdk

import (
	"slices"

	"estate/ladder/graph"
	"estate/ladder/internal/join/endpoints"
	"estate/ladder/internal/ledger/chart"
	"estate/ladder/internal/place/directory"
	"estate/ladder/internal/words"
)

// fewestToShowNaming is how many of a client's methods must be named after operations before all its requests are taken to be.
const fewestToShowNaming = 3

// addUnmatched records the methods of a client that name no one operation. In a client that is named after the operations,
// each is a gap for those with a name like its own. In any other, the first may reach any route.
func (c *Clients) addUnmatched(s *directory.Service, part directory.Part, named *client, to *directory.Service) {
	matched, first := map[string]bool{}, map[string]string{}
	var unmatched []string
	for _, call := range part.Unit.Findings.SDKCalls {
		if !slices.ContainsFunc(call.Modules, named.holds) {
			continue
		}
		if count := len(c.handlersOf(to)[operationKey(call.Method)]); count > 0 && count <= maxNamesakes {
			matched[operationKey(call.Method)] = true
		} else if first[call.Method] == "" && maySend(call.Method) {
			first[call.Method], unmatched = part.Cite(call.At), append(unmatched, call.Method)
		}
	}
	if len(unmatched) == 0 {
		return
	}
	if len(matched) < fewestToShowNaming {
		call := graph.Call{Method: graph.MethodAny, Evidence: first[unmatched[0]]}
		c.chart.Link(chart.Link{From: s, To: to, Via: graph.ViaREST, Rung: graph.ByDependency, Call: call})
		return
	}
	byWord, isCounted := c.operationsByWord(to), false
	for _, method := range unmatched {
		gap := graph.Gap{Side: graph.SideCalls, Via: graph.ViaREST, Reason: graph.GapClient, Detail: method, Evidence: first[method]}
		alike := slices.Concat(c.handlersOf(to)[operationKey(method)], byWord.alike(method))
		if len(alike) == 0 && !isCounted {
			isCounted = true
			c.chart.Gap(s, gap)
		}
		for _, e := range alike {
			gap.Target, gap.Rung, gap.Method, gap.Pattern = to.Name, graph.ByDependency, e.Method, e.Path
			c.chart.Gap(s, gap)
		}
	}
}

// maySend rules out the methods that only make a client.
func maySend(method string) bool {
	const making words.Set = " new create build builder with client api close "
	list := words.Split(method)
	return len(making.Without(list)) > 0 && !words.Set(" api client ").Has(list[len(list)-1])
}

// operation is an endpoint under the words of one of its handlers' names.
type operation struct {
	words    []string
	endpoint *endpoints.Endpoint
}

// operations are filed by their last words.
type operations map[string][]operation

func (c *Clients) operationsByWord(s *directory.Service) operations {
	filed := operations{}
	for _, e := range c.endpoints.Routes(s) {
		for _, handler := range e.Handlers {
			if list := words.Split(words.Last(handler, ".")); len(list) > 1 {
				filed[list[len(list)-1]] = append(filed[list[len(list)-1]], operation{list, e})
			}
		}
	}
	return filed
}

// alike returns the endpoints whose operations' words are all in a method's name, as getItemImage is in getItemImageUrl.
func (filed operations) alike(method string) (found []*endpoints.Endpoint) {
	list := words.Split(method)
	for _, word := range list {
		for _, o := range filed[word] {
			if !slices.ContainsFunc(o.words, func(word string) bool { return !slices.Contains(list, word) }) {
				found = append(found, o.endpoint)
			}
		}
	}
	return found
}
