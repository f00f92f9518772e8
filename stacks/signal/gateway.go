package signal

// MatchKind says how a Match compares a request's path.
type MatchKind uint8

// The kinds of Match.
const (
	// MatchPrefix takes the paths that start with Path, character by character.
	MatchPrefix MatchKind = iota
	// MatchExact takes Path alone.
	MatchExact
	// MatchTemplate takes the paths that fit Path, where {name} is one segment and a
	// final {name...} is the rest, which may be empty: /art/{rest...} takes /art and /art/a/b.
	MatchTemplate
	// MatchRegexp takes the paths in which the Go regular expression Path is found.
	MatchRegexp
)

// AllRegistered is the Discovered name of an upstream that is every service of the gateway's registry, each under its own name.
const AllRegistered = "*"

// Forward is one rule of a gateway, whichever product it is written for.
type Forward struct {
	Match MatchKind
	Path  string
	// Methods are the verbs that it takes, in capitals; none means all.
	Methods []string
	// Hosts are the names that the gateway answers this rule under; none means any.
	Hosts []string
	// Priority settles between the rules of one gateway that take a path: the highest
	// wins, and then the first. Readers work it out by their product's own rules.
	Priority int
	// Final marks a prefix that keeps regular expressions from being tried, if it is the longest that fits.
	Final bool
	// Rewrites are applied in turn, and give the whole path that the upstream gets.
	Rewrites []Rewrite
	// Upstream is host, host:port or scheme://host:port, with no path of its own; a
	// Variable in it may still bring one. A name for service discovery is one Discovered part.
	// A rule with several upstreams is listed once for each.
	Upstream Text
	// GRPC says that the upstream is spoken to in gRPC.
	GRPC bool
	// Cluster marks a rule that the platform carries out and no service owns: an Ingress,
	// an HTTPRoute, a VirtualService, a Traefik label. Upstream is then a name in Namespace,
	// or in the compose project.
	Cluster   bool
	Namespace Text
	// Object is the name of the Kubernetes object that has the rule.
	Object string
	// Env is the profile that the rule belongs to; "dev" for a development server's proxy.
	Env  string
	Line int
}

// Rewrite changes a path in which the Go regular expression Pattern is found, as
// regexp.ReplaceAllString does, and leaves any other path alone.
type Rewrite struct {
	Pattern, Replacement string
}

// Pool is a named group of servers that no rule of its own file uses: an Upstream in another file may name it.
type Pool struct {
	Name    string
	Servers []Text
}
