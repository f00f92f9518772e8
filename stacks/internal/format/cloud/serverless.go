package cloud

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// Serverless reads the Serverless Framework's file as one workload with its functions.
func Serverless(f *format.File) error {
	docs, err := tree.Templated(f.Text, nil)
	if len(docs) == 0 {
		return err
	}
	root := docs[0]
	fillVariables(f, root)
	service := cmp.Or(root.Text("service", "name"), root.Text("service"))
	s := newStack(f, merged(root.Get("resources")), service+"-"+signal.AnyEnvironment)
	functions := merged(root.Get("functions")).Each()
	s.addConstructs(root)
	s.addFunctions(service, functions, signal.Plain("."))
	for _, machine := range root.Each("stepFunctions", "stateMachines") {
		name := cmp.Or(machine.Text("name"), s.name+"-"+machine.Key)
		s.stateMachine(name, machine, machine.Line)
		s.addTriggers(machine, name)
	}
	env := s.variables(root.Each("provider", "environment"))
	for _, function := range functions {
		env = append(env, s.variables(function.Each("environment"))...)
	}
	s.run(service, signal.Workload{Context: signal.Plain("."), Line: root.Line}, env)
	s.read()
	return err
}

// ServerlessFunctions reads a file of functions that a serverless.yml takes in.
func ServerlessFunctions(f *format.File, root *tree.Node) {
	fillVariables(f, root)
	s := newStack(f, nil, "${"+signal.StackName+"}-"+signal.AnyEnvironment)
	for _, function := range cmp.Or(root.Get("functions"), root).Each() {
		if function.Text("handler") != "" {
			s.addFunctions(function.Key, []*tree.Node{function}, nil)
			s.run(function.Key, signal.Workload{Context: signal.Plain("."), Line: function.Line}, s.variables(function.Each("environment")))
		}
	}
}

// merged makes one map of a list of them.
func merged(node *tree.Node) *tree.Node {
	if !node.Is(tree.List) {
		return node
	}
	all := &tree.Node{Kind: tree.Map}
	for _, part := range node.Items {
		for _, item := range part.Items {
			if known := all.Get(item.Key); known != nil {
				known.Items = append(known.Items, item.Items...)
			} else {
				all.Items = append(all.Items, item)
			}
		}
	}
	return all
}

// addConstructs reads the queues of the Lift plugin, each of which has a worker.
func (s *stack) addConstructs(root *tree.Node) {
	for _, construct := range root.Each("constructs") {
		if worker := construct.Get("worker"); construct.Text("type") == "queue" && worker != nil {
			name := s.name + "-" + construct.Key
			made := signal.Function{Name: textOf(name + "Worker"), Folder: signal.Plain("."), Handler: textAt(worker, "handler"), Line: worker.Line}
			s.deployment().Functions = append(s.deployment().Functions, made)
			s.connect(messages("sqs", name, nil, construct.Line), function(name+"Worker"))
		}
	}
}

func (s *stack) addFunctions(workload string, functions []*tree.Node, folder signal.Text) {
	nameOf := func(function *tree.Node) string { return cmp.Or(function.Text("name"), s.name+"-"+function.Key) }
	for _, function := range functions {
		if id := strings.NewReplacer("-", "Dash", "_", "Underscore").Replace(function.Key); id != "" {
			id = strings.ToUpper(id[:1]) + id[1:] + "LambdaFunction"
			s.names[id], s.functions[id] = nameOf(function), true
			if s.resources.Get(function.Key) == nil {
				// A state machine may refer to it by its key.
				s.names[function.Key], s.functions[function.Key] = nameOf(function), true
			}
		}
	}
	for _, one := range functions {
		made := signal.Function{
			Name: textOf(nameOf(one)), Workload: textOf(workload), Folder: folder, Handler: textAt(one, "handler"), Line: one.Line,
		}
		if target := one.Get("destinations", "onSuccess"); target != nil {
			target = cmp.Or(target.Get("arn"), target)
			made.Outputs = []signal.Feed{messages(cmp.Or(s.serviceOf(target), "topic"), s.text(target), nil, target.Line)}
		}
		s.deployment().Functions = append(s.deployment().Functions, made)
		s.addTriggers(one, nameOf(one))
	}
}

func (s *stack) addTriggers(of *tree.Node, name string) {
	for _, event := range of.Each("events") {
		for _, trigger := range event.Each() {
			for _, feed := range s.triggers(trigger) {
				s.connect(feed, function(name))
			}
		}
	}
}

// triggers reads one of a function's events, in its short or its long form.
func (s *stack) triggers(event *tree.Node) (feeds []signal.Feed) {
	if event.Text("enabled") == "false" {
		return nil
	}
	source := func(keys ...string) string {
		for _, key := range keys {
			if event.Get(key) != nil {
				return s.text(event.Get(key))
			}
		}
		return s.text(event)
	}
	var feed signal.Feed
	switch event.Key {
	case "http", "httpApi":
		if feed = routeKey(event.Value, event.Line); event.Value == "" {
			feed = request(event.Text("method"), event.Text("path"), event.Line)
		}
	case "alb":
		return balanced(event.Get("conditions"), event.Line)
	case "sns":
		feed = messages("sns", source("topicName", "arn"),
			policyOf(event.Get("filterPolicy"), event.Text("filterPolicyScope"), s.text), event.Line)
	case "sqs", "s3":
		feed = messages(event.Key, source("queueName", "arn", "bucket"), nil, event.Line)
	case "stream":
		feed = messages(cmp.Or(event.Text("type"), s.serviceOf(cmp.Or(event.Get("arn"), event)), "topic"), source("arn"), nil, event.Line)
	case "kafka", "msk":
		feed = messages("kafka", source("topic"), nil, event.Line)
	case "rabbitmq", "activemq":
		feed = messages(strings.Replace(event.Key, "activemq", "jms", 1), source("queue"), nil, event.Line)
	case "eventBridge", "cloudwatchEvent", "schedule":
		feed = s.rule(event.Get("eventBus"), cmp.Or(event.Get("pattern"), event.Get("event")), event.Line)
	default:
		return nil
	}
	return []signal.Feed{feed}
}

// mostMethods is more verbs than there are, so a longer list stands for all.
const mostMethods = 10

// balanced returns the routes of a load balancer's rule.
func balanced(conditions *tree.Node, line int) (feeds []signal.Feed) {
	methods := conditions.Texts("method")
	if methods == nil || len(methods) > mostMethods {
		methods = []string{""}
	}
	for _, path := range conditions.Texts("path") {
		for _, method := range methods {
			feeds = append(feeds, request(method, strings.Replace(path, "/*", "/{path+}", 1), line))
		}
	}
	return feeds
}
