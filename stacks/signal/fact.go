package signal

// FactKind is what a rule says of the code that it matches. docs/profile-format.md describes each kind's slots.
type FactKind uint8

// The kinds of Fact.
const (
	FactCall FactKind = iota
	FactRoute
	FactMount
	FactPrefix
	FactDefine
	FactBase
	FactProvide
	FactProxy
	FactRPCServer
	FactGraphQL
	FactPublish
	FactSubscribe
	FactBind
	FactStore
	FactResource
	FactReference
	FactSetting
	FactRead
	FactLink
	FactListen
	FactName
	FactServes
	// FactAnnotated is found by no rule: a type or function has an annotation, in the slot "run", that no rule knows.
	FactAnnotated
	FactInvoke
	FactFunction
	FactFeed
	FactEntry
	FactMiddleware
	FactHandles
	FactRuns
	FactDeprecated
	FactDelegates
	FactPicks
	// FactHands is found by no rule: a field of an object holds an address, in a file that sends requests.
	FactHands
	// FactWire is kept with its Declaration. It and those after it tell shapes, and nothing of where a call goes.
	FactWire
	FactForm
	FactTakes
	FactAnswers
	FactSerializer
	// FactTable and FactColumn become a file's Tables, and are not kept in its outline.
	FactTable
	FactColumn
)

// TellsShape says whether a fact is of what is sent, and not of where.
func (k FactKind) TellsShape() bool { return k >= FactWire }

// The kinds of handle that the ladder tells apart. A profile may make others for its own use.
const (
	HandleHTTP     = "http"
	HandleRouter   = "router"
	HandleRPC      = "rpc"
	HandleSettings = "settings"
	HandleResource = "resource"
	// HandleCloud is a queue, topic or function in code that deploys it. Each of its members stands for it.
	HandleCloud = "cloud"
)

// HoldsCode says whether a slot holds the code that a fact runs or the data that it sends, and no part of an address.
func HoldsCode(slot string) bool {
	return slot == "of" || slot == "to" || slot == "on" || slot == "run" || slot == "body" || slot == "result"
}
