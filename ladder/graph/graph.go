// Package graph is the map of an estate: what the ladder produces, what
// queries read, and, as JSON, graph.json.
//
// Every list is sorted, and nothing holds a time or an absolute path. Evidence
// is "path:line", with the path relative to the workspace and written with "/".
package graph

// FormatVersion is the version of the specification that the map, deeds and stamps follow.
const FormatVersion = "0.1.0"

// Graph is the whole map.
type Graph struct {
	Version        string     `json:"estate_agent_version"`
	Workspace      string     `json:"workspace"`
	Services       []Service  `json:"repos"`
	Edges          []Edge     `json:"edges"`
	Questions      []Question `json:"unresolved"`
	Externals      []External `json:"external"`
	Infrastructure []Infra    `json:"infrastructure"`
	Libraries      []Library  `json:"libraries,omitempty"`
	Tables         []Table    `json:"tables,omitempty"`
	ReadInPart     []Partial  `json:"read_in_part,omitempty"`
	// Rules are those of the join that some call names.
	Rules []Rule `json:"rules,omitempty"`
	// Gaps is nil only in a map from a version that kept none, which can give no all-clear.
	Gaps []Gap `json:"gaps"`
}

// Service is a repo, or one deployable folder of a monorepo.
type Service struct {
	Name string `json:"name"`
	Path string `json:"path"`
	// Repo is the folder of the repository that holds the service.
	Repo string `json:"repo"`
	// Remote is the repository's web address without credentials, such as https://github.com/org/name.
	Remote string   `json:"remote,omitempty"`
	Branch string   `json:"branch,omitempty"`
	Commit string   `json:"commit,omitempty"`
	Stack  string   `json:"stack"`
	Stacks []string `json:"stacks,omitempty"`
	Ship   Ship     `json:"ship"`
	// Client and Kind repeat Ship for programs written against the Python implementation.
	Client  bool     `json:"client"`
	Kind    string   `json:"kind"`
	Summary string   `json:"summary,omitempty"`
	Owners  []string `json:"owners,omitempty"`
	// PartOwners are the rules that give some of its files other owners. The last that takes a file wins.
	PartOwners []Ownership `json:"part_owners,omitempty"`
	Aliases    []string    `json:"aliases,omitempty"`
	HasDeed    bool        `json:"has_deed"`
	Contracts  []string    `json:"contracts"`
	Endpoints  []Endpoint  `json:"endpoints"`
	Topics     []Topic     `json:"topics,omitempty"`
	// Types are those that the shapes of Endpoints and Topics refer to.
	Types    Types    `json:"types,omitempty"`
	Coverage Coverage `json:"coverage"`
	// Names are loose and sorted. They are those that it reads from anything, and that may lie in a body which it lets escape
	// and whose shape is not known.
	Names []string `json:"names,omitempty"`
	// CoverageNotes say why silence about this service may not mean safety.
	CoverageNotes []string `json:"coverage_notes,omitempty"`
	// RouteCoverage is of what it serves, and CallCoverage of what it uses. Coverage is the worse of the two.
	RouteCoverage SideCoverage `json:"route_coverage,omitzero"`
	CallCoverage  SideCoverage `json:"call_coverage,omitzero"`
}

// SideCoverage is the coverage of one side of a service.
type SideCoverage struct {
	Level Coverage `json:"level"`
	Notes []string `json:"notes,omitempty"`
}

// CoverageOf returns the coverage of what the service serves, or of any other side. An older map has one for both.
func (s *Service) CoverageOf(side Side) SideCoverage {
	switch {
	case s.RouteCoverage.Level == "":
		return SideCoverage{s.Coverage, s.CoverageNotes}
	case side == SideServes:
		return s.RouteCoverage
	}
	return s.CallCoverage
}

// Endpoint is something a service answers: a route, an RPC or a GraphQL root field.
type Endpoint struct {
	// Method is an HTTP verb, ANY, RPC, QUERY, MUTATION or SUBSCRIPTION.
	Method string `json:"method"`
	// Path writes each parameter as {name}, and a final catch-all as {name...}.
	Path     string   `json:"path"`
	Evidence []string `json:"evidence"`
	// Query is an object of the query parameters, and Response the body of a success. A shape of which nothing was read is nil.
	Query    *Shape `json:"query,omitempty"`
	Request  *Shape `json:"request,omitempty"`
	Response *Shape `json:"response,omitempty"`
	// Deprecated is zero unless its code or its contract says that it is going away.
	Deprecated Deprecation `json:"deprecated,omitzero"`
	// PublicAt is the public host under which a contract documents it.
	PublicAt string `json:"public_at,omitempty"`
	// SelfCall is a line of the service's own that calls it.
	SelfCall string `json:"self_call,omitempty"`
}

// Deprecation is the line that says that an endpoint is going away.
type Deprecation struct {
	// Sunset is the day on which it goes, as 2006-01-02, if that is given.
	Sunset   string `json:"sunset,omitempty"`
	Evidence string `json:"evidence"`
}

// Or returns the one of two marks that says more.
func (d Deprecation) Or(other Deprecation) Deprecation {
	if d.Evidence == "" || d.Sunset == "" && other.Sunset != "" {
		return other
	}
	return d
}

// Topic is a topic, queue or event class that a service sends to or receives from.
type Topic struct {
	Name     string   `json:"name"`
	Role     Role     `json:"role"`
	Evidence []string `json:"evidence"`
	// Entries are the entry points that lead to a publication, as in Call.
	Entries []Entry `json:"entries,omitempty"`
	// Message is what a publisher sends, and Reads what a subscriber takes from it.
	Message *Shape `json:"message,omitempty"`
	Reads   *Reads `json:"reads,omitempty"`
}

// Edge says that From depends on To. There is one for each (From, To, Via).
type Edge struct {
	From       string   `json:"from"`
	To         string   `json:"to"`
	Via        Via      `json:"via"`
	Rung       Rung     `json:"resolved_by"`
	Confidence float64  `json:"confidence"`
	Evidence   []string `json:"evidence"`
	Paths      []string `json:"paths"`
	Calls      []Call   `json:"calls"`
	// Envs lists the environments in which the edge exists; none means all.
	Envs []string `json:"envs,omitempty"`
}

// Call is one place where an edge is used. A call with no Path, no Topic and
// no Forward is one whose path could not be read.
type Call struct {
	// Method is as in Endpoint; ANY when it could not be read.
	Method string `json:"method,omitempty"`
	// Path is the path as it arrives at the service that answers, after any rewrite.
	Path string `json:"path,omitempty"`
	// Route is the Path of the Endpoint that answers, or empty when none does.
	Route string `json:"route,omitempty"`
	Topic string `json:"topic,omitempty"`
	// Waits says that the caller sends to Topic and waits for the reply. Otherwise it subscribes to Topic.
	Waits    bool   `json:"waits,omitempty"`
	Evidence string `json:"evidence"`
	// Rung is the call's own, and Rule names the rule of the join that placed it.
	Rung Rung   `json:"resolved_by,omitempty"`
	Rule string `json:"rule,omitempty"`
	// Through lists the gateways passed, starting with the edge's To, and
	// Target is the service behind them that answers.
	Through []string `json:"through,omitempty"`
	Target  string   `json:"target,omitempty"`
	// Forward marks a gateway's rule, which passes on the calls of others under Path.
	Forward bool `json:"forward,omitempty"`
	// Trail is the evidence between the call and its target: wrappers, settings, gateway rules.
	Trail []Step `json:"trail,omitempty"`
	// Entries are the caller's entry points that lead to the call. With none, any of them may.
	Entries []Entry `json:"entries,omitempty"`
	// Reads is what the caller takes from the response, Sends what it puts in the body, and Query what in the query.
	Reads *Reads `json:"reads,omitempty"`
	Sends *Sends `json:"sends,omitempty"`
	Query *Sends `json:"query,omitempty"`
}

// Rule is one way in which the join places a call.
type Rule struct {
	Name string `json:"name"`
	Says string `json:"says"`
}

// Step is one hop of a call's evidence.
type Step struct {
	Evidence string `json:"evidence"`
	Note     string `json:"note"`
}

// Question is a signal that fits several services equally well.
type Question struct {
	From string `json:"from"`
	// Kind is path, host, env, topic, dependency, service or store.
	Kind       string   `json:"kind"`
	Value      string   `json:"value"`
	Via        Via      `json:"via"`
	Reason     string   `json:"reason"`
	Candidates []string `json:"candidates"`
	Evidence   []string `json:"evidence"`
}

// External is a dependency on something outside the estate. Kind is as in Question.
type External struct {
	From     string   `json:"from"`
	Kind     string   `json:"kind"`
	Value    string   `json:"value"`
	Via      Via      `json:"via"`
	Evidence []string `json:"evidence"`
}

// Infra is one instance of a store or broker.
type Infra struct {
	// Kind is the technology: postgres, redis, kafka and so on.
	Kind string `json:"kind"`
	// Name is unique within the map.
	Name     string   `json:"name"`
	Users    []string `json:"users"`
	Uses     []Use    `json:"uses"`
	Evidence []string `json:"evidence"`
	Envs     []string `json:"envs,omitempty"`
	// UsedBy and Technology repeat Users and Kind for programs written against the Python implementation.
	UsedBy     []string `json:"used_by"`
	Technology string   `json:"technology"`
}

// Use is one service's use of an instance.
type Use struct {
	Service string `json:"service"`
	// Database is the database, bucket or index that the service names.
	Database string   `json:"database,omitempty"`
	Evidence []string `json:"evidence"`
}
