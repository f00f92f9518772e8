package signal

// ContractKind is the language of a contract.
type ContractKind uint8

// The kinds of Contract.
const (
	OpenAPI ContractKind = iota
	Proto
	Thrift
	GraphQL
	AsyncAPI
	// Avro and JSONSchema have only Schemas.
	Avro
	JSONSchema
)

// Contract is an interface written down. The file does not say whether its repo serves or consumes it.
type Contract struct {
	Kind  ContractKind
	Title string
	// Servers are the addresses that it names, as host or host:port, without their paths.
	Servers []Server
	// BasePaths are the distinct paths of its servers, which come before each of Routes.
	// None means that the routes stand at the root.
	BasePaths []string
	Routes    []Route
	// RAML says that it is written in RAML. Its Kind is OpenAPI, since it says the same.
	RAML bool
	// Unread are the resources that may have more methods than Routes shows, from a type in another file.
	Unread []Route
	// Refs are OpenAPI paths whose operations are in another file.
	Refs []PathRef
	// Deployed says that it configures the gateway in front of its repository's functions, and so is no copy.
	Deployed bool

	// Package is that of a proto file; CodePackages are its names in generated
	// code: java_package, go_package, csharp_namespace and the like.
	Package      string
	CodePackages []string
	Services     []RPCService

	// Fields are the root fields that a GraphQL schema defines, and Selections those that operations ask for.
	Fields, Selections []RootField

	Channels []Channel
}

// Server is an address in a contract.
type Server struct {
	Host string
	// Protocol is http, https, or for a broker its kind: kafka, rabbitmq, nats and so on.
	Protocol string
	Line     int
}

// Route is an HTTP operation.
type Route struct {
	// Method is an HTTP verb in capitals, or ANY.
	Method string
	// Path starts with "/", and writes parameters as {name} and a final catch-all as {name...}.
	// It is empty in a file that holds the operations of one path, for a PathRef.
	Path string
	// Operation is its operationId, and Tag its first tag, which names the class in a generated SDK.
	Operation, Tag string
	Line           int
	Exchange
}

// PathRef says that the operations of Path are the Routes of File whose own Path is Pointer.
type PathRef struct {
	Path, File, Pointer string
	Line                int
}

// RPCService is a gRPC or Thrift service.
type RPCService struct {
	Name    string
	Methods []RPCMethod
	Line    int
}

// RPCMethod is a method of an RPCService.
type RPCMethod struct {
	Name string
	// HTTP are the routes that google.api.http gives it.
	HTTP []Route
	Line int
	Exchange
}

// RootField is a field of a GraphQL schema's query, mutation or subscription type.
type RootField struct {
	// Type is QUERY, MUTATION or SUBSCRIPTION.
	Type, Name string
	Line       int
	Exchange
}

// Channel is a topic that the documented application sends to or receives from.
type Channel struct {
	Topic string
	Sends bool
	// Broker is the kind of the document's servers, if they agree.
	Broker  string
	Line    int
	Message *Schema
}
