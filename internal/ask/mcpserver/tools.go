package mcpserver

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"estate/ladder/graph"
	"estate/query"
)

func addTools(server *mcp.Server, options Options) {
	addTool[impactInput, impactResult](server, options, "impact",
		"What breaks if a file, a service, one of its endpoints, a topic or a store changes: who is hit directly and who through whom, "+
			"with owners and evidence, and the order in which to land the change.")
	addTool[consumersInput, consumersResult](server, options, "consumers",
		"Who calls a service or one of its endpoints, or receives a topic, or uses one of their fields, with the file and line of each.")
	addTool[fieldsInput, fieldsResult](server, options, "fields",
		"The fields of the requests, responses and messages of a service, an endpoint or a topic, with the services that use each.")
	addTool[gapsInput, gapsResult](server, options, "gaps",
		"The lines that could be read only in part, and so may hide a use: what is known of each, and how to settle it.")
	addTool[diffInput, diffResult](server, options, "diff",
		"Checks the working tree of a checkout, with its uncommitted edits, against its base: what it removes or changes, and whom that breaks. "+
			"The verdict is breaks, unknown or safe.")
	addTool[dependenciesInput, dependenciesResult](server, options, "dependencies",
		"The services that a service uses, with evidence.")
	addTool[serviceInput, serviceResult](server, options, "service",
		"One service: what it is, who owns it, its endpoints and topics, and the names of all that it is joined to.")
	addTool[queryInput, queryResult](server, options, "query",
		"Any query, such as `services`, `endpoints of X`, `unused endpoints [of X]`, `broken calls`, `why X -> Y`, `path from X to Y`, "+
			"`consumers of LIBRARY export NAME`, `tables [of X]`, `users of table T [column C]`, "+
			"`fields of X METHOD /path`, `consumers of X METHOD /path field a.b`, `unused fields [of X]`, `deprecated [of X]`, `outage of X`, "+
			"`shared infra [of X]`, `users of STORE`, `cycles`, `externals [of X]`, `questions`, `changes`, `consumers of X [METHOD] /path` "+
			"or `impact of X`. Each takes `where` over its columns (=, !=, <, >=, ~ for a glob, in, and, or, not), `order by` and `limit`.")
}

type limited struct {
	Limit int `json:"limit,omitempty" jsonschema:"the most rows to return: 50 unless given, and fewer if the result would pass 32 KB"`
}

func (l limited) rowLimit() int { return cmp.Or(max(0, l.Limit), defaultRows) }

type subjectInput struct {
	Service string `json:"service,omitempty" jsonschema:"the name of a service, or one of its aliases"`
	Method  string `json:"method,omitempty" jsonschema:"an HTTP verb, RPC, QUERY or MUTATION; leave it out for any"`
	Path    string `json:"path,omitempty" jsonschema:"an endpoint of the service: /orders/{id}, /orders/42, /shop.Cart/Add or a GraphQL root field"`
	Topic   string `json:"topic,omitempty" jsonschema:"a topic or queue, in place of a service"`
	limited
}

type consumersInput struct {
	subjectInput
	Field string `json:"field,omitempty" jsonschema:"a field of the endpoint or topic, such as card.last_digits, for only those who use it"`
}

func (in consumersInput) answer(source estate) (*query.Answer, error) {
	if in.Field != "" {
		return in.ask(source, "consumers of ", "", " field "+query.Quote(in.Field))
	}
	return in.ask(source, "consumers of ", "", "")
}

type fieldsInput struct{ subjectInput }

func (in fieldsInput) answer(source estate) (*query.Answer, error) {
	return in.ask(source, "fields of ", "", "")
}

type gapsInput struct {
	Service string `json:"service,omitempty" jsonschema:"a service, for its own gaps and those that lead to it; leave it out for all"`
	limited
}

func (in gapsInput) answer(source estate) (*query.Answer, error) {
	if in.Service == "" {
		return source.Ask("gaps")
	}
	return source.Ask("gaps of " + query.Quote(in.Service))
}

func (in subjectInput) ask(source estate, opening, infra, ending string) (*query.Answer, error) {
	target := query.Target{Topic: in.Topic, Infra: infra}
	if in.Service != "" {
		target = query.TargetOf(in.Service, in.Method, in.Path)
	}
	given := 0
	for _, name := range []string{in.Service, in.Topic, infra} {
		given += min(1, len(name))
	}
	switch {
	case given != 1:
		return nil, errors.New("name exactly one thing to ask about, such as a service or a topic")
	case in.Path != "" && in.Service == "", in.Method != "" && in.Path == "":
		return nil, errors.New("a method needs a path, and a path needs a service")
	}
	return source.Ask(opening + target.Phrase() + ending)
}

type impactInput struct {
	subjectInput
	File  string `json:"file,omitempty" jsonschema:"a file, in place of a service: an absolute path, or one from the workspace"`
	Line  int    `json:"line,omitempty" jsonschema:"a line of the file, for only the function or type that it lies in"`
	Infra string `json:"infra,omitempty" jsonschema:"a database, cache or broker, in place of a service"`
}

func (in impactInput) answer(source estate) (*query.Answer, error) {
	switch {
	case in.File == "" && in.Line == 0:
		return in.ask(source, "impact of ", in.Infra, "")
	case in.File == "" || in.Line < 0 || in.Service+in.Method+in.Path+in.Topic+in.Infra != "":
		return nil, errors.New("name a file, with or without a line, and nothing else")
	case in.Line > 0:
		in.File += ":" + strconv.Itoa(in.Line)
	}
	return source.Ask("impact of " + query.FilePhrase(in.File))
}

type dependenciesInput struct {
	Service string `json:"service" jsonschema:"the name of a service, or one of its aliases"`
	Depth   int    `json:"depth,omitempty" jsonschema:"how many steps to follow; 1 unless given"`
	limited
}

func (in dependenciesInput) answer(source estate) (*query.Answer, error) {
	return source.Ask(fmt.Sprintf("dependencies of %s depth %d", query.Target{Service: in.Service}.Phrase(), max(1, in.Depth)))
}

type serviceInput struct {
	Service string `json:"service" jsonschema:"the name of a service, or one of its aliases"`
	limited
}

func (in serviceInput) answer(source estate) (*query.Summary, error) {
	return query.Summarize(source.Map, in.Service)
}

type queryInput struct {
	Query string `json:"query" jsonschema:"for example: services where stack = java order by consumers desc"`
	limited
}

func (in queryInput) answer(source estate) (*query.Answer, error) { return source.Ask(in.Query) }

// bounded is in every result.
type bounded struct {
	Map MapAge   `json:"map"`
	Cut []string `json:"cut,omitempty" jsonschema:"what was left out to keep the result small"`
}

type rows[R any] struct {
	Query  string   `json:"query"`
	Rows   []R      `json:"rows"`
	Reason string   `json:"reason,omitempty" jsonschema:"why there are no rows"`
	Notes  []string `json:"notes" jsonschema:"what the answer may be missing"`
	bounded
}

type callers[R any] struct {
	rows[R]
	Unknown  bool            `json:"unknown_endpoint,omitempty" jsonschema:"the endpoint is not on the map, so no rows does not mean safe"`
	Maybe    []R             `json:"maybe,omitempty" jsonschema:"callers whose paths could not all be read"`
	Gateways []query.Gateway `json:"gateways,omitempty" jsonschema:"gateways that only forward to it"`
}

type landing struct {
	Reached           []query.Reached `json:"reached,omitempty" jsonschema:"the entry points that lead to a file"`
	Senders           []query.Sender  `json:"senders,omitempty" jsonschema:"who publishes what the service handles"`
	ExpandAndContract bool            `json:"expand_and_contract,omitempty" jsonschema:"a client app is affected, and its old versions stay in use"`
	LandingOrder      []string        `json:"landing_order,omitempty"`
	Cycles            [][]string      `json:"cycles,omitempty"`
}

type (
	consumersResult    = callers[query.Consumer]
	dependenciesResult = rows[query.Dependency]
	fieldsResult       = rows[query.Field]
	gapsResult         = rows[query.Gap]
	impactResult       struct {
		callers[query.Affected]
		landing
	}
	// The columns of a query's rows depend on its form.
	queryResult struct {
		callers[map[string]any]
		landing
	}
)

// serviceResult is a graph.Service without its shapes, which nest without end and would fill the reply.
type serviceResult struct {
	Name          string         `json:"name"`
	Path          string         `json:"path"`
	Repo          string         `json:"repo"`
	Remote        string         `json:"remote,omitempty"`
	Branch        string         `json:"branch,omitempty"`
	Commit        string         `json:"commit,omitempty"`
	Stack         string         `json:"stack"`
	Stacks        []string       `json:"stacks,omitempty"`
	Ship          graph.Ship     `json:"ship"`
	Client        bool           `json:"client"`
	Kind          string         `json:"kind"`
	Summary       string         `json:"summary,omitempty"`
	Owners        []string       `json:"owners,omitempty"`
	Aliases       []string       `json:"aliases,omitempty"`
	HasDeed       bool           `json:"has_deed"`
	Contracts     []string       `json:"contracts"`
	Coverage      graph.Coverage `json:"coverage"`
	CoverageNotes []string       `json:"coverage_notes,omitempty"`
	Endpoints     []struct {
		Method   string   `json:"method"`
		Path     string   `json:"path"`
		Evidence []string `json:"evidence"`
	} `json:"endpoints"`
	Topics []struct {
		Name     string     `json:"name"`
		Role     graph.Role `json:"role"`
		Evidence []string   `json:"evidence"`
	} `json:"topics,omitempty"`
	query.Neighbours
	bounded
}
