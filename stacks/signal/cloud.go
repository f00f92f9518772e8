package signal

// Function is code that a platform runs when a Feed sets it off.
type Function struct {
	// Name is what it is invoked by, and Workload the name of the workload that it is part of.
	Name, Workload Text
	// Folder holds its code, and Handler names the code as the platform does: src/app.run, a.b.Class::method.
	Folder, Handler Text
	// Outputs are the topics and queues that the platform sends its result to, and the functions that it invokes.
	Outputs []Feed
	Line    int
}

// What a Feed may come from, besides a broker.
const (
	// FromRequest has a Method, and the path in From.
	FromRequest = "http"
	// FromSchedule has nothing in From.
	FromSchedule = "schedule"
	// FromRule stands for the feeds whose To is the rule that From names.
	FromRule = "rule"
)

// EventBridge is the broker whose events are chosen by their attributes. From is the bus.
const EventBridge = "eventbridge"

// Lambda is the broker of a direct invoke, whose topic is the name of a function.
const Lambda = "lambda"

// The attributes that every EventBridge event has, and the start of those that are fields of a message.
const (
	EventSource = "source"
	EventType   = "detail-type"
	InBody      = "detail."
)

// Feed says that the messages of the topic or queue From arrive at To.
type Feed struct {
	// Broker is that of From, such as sns or kafka, or one of the From constants.
	Broker   string
	From, To Text
	Into     Sink
	Method   Text
	// Group is the subscription of From that is read, where one has a name.
	Group Text
	// Filter lets a message through if all its conditions hold.
	Filter []Condition
	Line   int
}

// Sink says what the To of a Feed names.
type Sink uint8

// The kinds of Sink.
const (
	IntoQueue Sink = iota
	// IntoFunction names a Function, or else a workload.
	IntoFunction
	IntoRule
	// IntoGroup names a subscription as TOPIC/GROUP. It takes what passes the Filter of any such feed.
	IntoGroup
	// IntoBound names a queue or exchange that is bound to the exchange From, with Group as its routing key.
	IntoBound
)

// Condition holds when the attribute Key of a message is one of Values or, with Except, is none of them.
// A "*" in a value stands for any text.
type Condition struct {
	Key    string
	Values []string
	Except bool
}

// Alias is a name under which a topic, queue or function is handed to other files: an export or a stored parameter.
type Alias struct {
	Name, Value Text
	// Local says that it holds only within its repo.
	Local bool
}

// AnyEnvironment stands in a name for the environment that is only chosen on deployment.
const AnyEnvironment = "ENV"

// StackName is the variable that starts the name of a resource which is given none.
const StackName = "stack.name"

// NamesEnvironment says whether a variable holds the name of an environment, as STAGE and var.env_name do.
func NamesEnvironment(variable string) bool {
	switch FoldKey(variable) {
	case "env", "environment", "envname", "environmentname", "envprefix", "stage", "stagename", "branch", "appenv", "deployenv", "nodeenv":
		return true
	}
	return false
}
