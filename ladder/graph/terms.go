package graph

// Rung says how a caller named its target.
type Rung string

// The rungs of the ladder, best first.
const (
	ByDeclared   Rung = "declared"
	ByDependency Rung = "dependency"
	ByEnv        Rung = "env"
	ByHost       Rung = "host"
	ByPath       Rung = "path"
)

// Confidence is the figure that the specification gives the rung.
func (r Rung) Confidence() float64 {
	switch r {
	case ByDeclared:
		return 0.95
	case ByDependency:
		return 0.90
	case ByEnv:
		return 0.75
	case ByHost:
		return 0.70
	case ByPath:
		return 0.60
	}
	return 0
}

// Basis says in plain words what a rung rests on.
func (r Rung) Basis() string {
	return map[Rung]string{
		ByDeclared: "a line that names the service", ByDependency: "a dependency on its client", ByEnv: "a variable that holds its address",
		ByHost: "the host in an address", ByPath: "a path or topic that fits no other service",
	}[r]
}

// Via is the kind of connection.
type Via string

// The kinds of connection.
const (
	ViaREST     Via = "rest"
	ViaGRPC     Via = "grpc"
	ViaGraphQL  Via = "graphql"
	ViaQueue    Via = "queue"
	ViaDatabase Via = "database"
	ViaFile     Via = "file"
	ViaUnknown  Via = "unknown"
)

// CarriesRequests says whether such a connection can reach an endpoint.
func (v Via) CarriesRequests() bool { return v != ViaQueue && v != ViaDatabase && v != ViaFile }

// Ship is what it costs to get a change to a service into use.
type Ship string

// The ship costs, cheapest first.
const (
	ShipService Ship = "service" // redeployed in minutes
	ShipLibrary Ship = "library" // live when its users rebuild
	ShipLegacy  Ship = "legacy"  // waits for a change window
	ShipClient  Ship = "client"  // store review, and old versions stay in use
)

// Coverage says how much of a service's traffic the profiles can see.
type Coverage string

// The levels of coverage, best first.
const (
	CoverageStrong  Coverage = "strong"
	CoveragePartial Coverage = "partial"
	CoverageWeak    Coverage = "weak"
	CoverageNone    Coverage = "none"
)

// IsWeak says that most of the traffic may be unseen.
func (c Coverage) IsWeak() bool { return c == CoverageWeak || c == CoverageNone }

// Role is a service's side of a topic.
type Role string

// The two sides of a topic.
const (
	Publishes  Role = "publishes"
	Subscribes Role = "subscribes"
)

// The methods that are not HTTP verbs.
const (
	MethodAny          = "ANY"
	MethodRPC          = "RPC"
	MethodQuery        = "QUERY"
	MethodMutation     = "MUTATION"
	MethodSubscription = "SUBSCRIPTION"
)

// IsHTTP says whether an endpoint's method is that of a route, and not of an RPC or a GraphQL field.
func IsHTTP(method string) bool {
	return method != MethodRPC && method != "QUERY" && method != "MUTATION" && method != "SUBSCRIPTION"
}
