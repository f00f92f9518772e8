package cloud

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// stack is a CloudFormation template.
type stack struct {
	wiring
	root, resources *tree.Node
	name            string
	// names holds the name of each resource met so far and the value of each parameter, by logical id.
	names map[string]string
	// functions holds the logical ids that the Serverless Framework gives its functions.
	functions map[string]bool
	// steps are those spent on the value that is being worked out, within which text has been called depth times.
	steps, depth int
}

func newStack(f *format.File, root *tree.Node, name string) *stack {
	s := &stack{wiring: wiring{f, signal.Serverless}, root: root, resources: root.Get("Resources"), name: name}
	s.names, s.functions = map[string]string{}, map[string]bool{}
	for _, parameter := range root.Each("Parameters") {
		s.names[parameter.Key] = parameterValue(parameter)
	}
	return s
}

// CloudFormation reads the functions, tasks and wiring of a CloudFormation or SAM template.
func CloudFormation(f *format.File, root *tree.Node) {
	s := newStack(f, root, "${"+signal.StackName+"}")
	// A part of a serverless.yml has that file's variables, and its resources are referred to from there.
	if f.Has("${self:", "${opt:", "${sls:") {
		fillVariables(f, root)
	}
	for _, resource := range s.resources.Each() {
		if _, isNamed := nameProperty(resource.Text("Type")); isNamed && !f.Has("AWSTemplateFormatVersion", "AWS::Serverless-") {
			s.alias(resource.Key, s.reference(resource.Key), true)
		}
	}
	s.read()
}

func (s *stack) read() {
	for _, resource := range s.resources.Each() {
		s.resource(resource.Text("Type"), s.reference(resource.Key), resource.Get("Properties"), resource.Line)
	}
	for _, output := range s.root.Each("Outputs") {
		if given := output.Get("Value"); s.isNamed(given) {
			s.alias(s.text(output.Get("Export", "Name")), s.text(given), false)
			s.alias(s.name+"."+output.Key, s.text(given), false)
		}
	}
}

// isNamed says whether a value is a queue, topic, stream, table, bus or function of this file.
func (s *stack) isNamed(node *tree.Node) bool {
	_, ok := nameProperty(s.referred(node).Text("Type"))
	return ok
}

func (s *stack) resource(kind, name string, with *tree.Node, line int) {
	switch strings.TrimPrefix(kind, "AWS::") {
	case "Serverless::Function", "Lambda::Function":
		s.function(name, with, line)
	case "Serverless::StateMachine", "StepFunctions::StateMachine":
		s.stateMachine(name, with, line)
		s.events(with, name)
	case "S3::Bucket":
		for _, kind := range with.Each("NotificationConfiguration") {
			for _, one := range kind.Each() {
				s.connect(messages("s3", name, nil, one.Line), s.sinkOf(cmp.Or(one.Get("Function"), one.Get("Queue"), one.Get("Topic"))))
			}
		}
	case "ECS::TaskDefinition":
		s.task(with)
	case "SSM::Parameter":
		if s.isNamed(with.Get("Value")) {
			s.alias(s.text(with.Get("Name")), s.text(with.Get("Value")), false)
		}
	case "SNS::Subscription":
		s.subscribe(s.text(with.Get("TopicArn")), with)
	case "SNS::Topic":
		for _, subscription := range with.Each("Subscription") {
			s.subscribe(name, subscription)
		}
	case "Lambda::EventSourceMapping":
		s.polled(with.Get("EventSourceArn"), with.Get("Topics"), s.text(with.Get("FunctionName")), line)
	case "Events::Rule":
		for _, target := range with.Each("Targets") {
			s.connect(s.rule(with.Get("EventBusName"), with.Get("EventPattern"), line), s.sinkOf(target.Get("Arn")))
		}
	case "Scheduler::Schedule":
		s.connect(schedule(line), s.sinkOf(with.Get("Target", "Arn")))
	case "Pipes::Pipe":
		s.connect(messages(s.serviceOf(with.Get("Source")), s.text(with.Get("Source")), nil, line), s.sinkOf(with.Get("Target")))
	default:
		s.api(strings.TrimPrefix(kind, "AWS::"), with, line)
	}
}

func (s *stack) sinkOf(arn *tree.Node) sink {
	if s.serviceOf(arn) == "lambda" {
		return function(s.text(arn))
	}
	return sink{signal.IntoQueue, s.text(arn)}
}

// rule is the source of an EventBridge rule, which runs on a schedule if it has no pattern.
func (s *stack) rule(bus, pattern *tree.Node, line int) signal.Feed {
	if pattern == nil {
		return schedule(line)
	}
	return messages(signal.EventBridge, cmp.Or(s.text(bus), "default"), filterOf(pattern, "", s.text), line)
}

func (s *stack) subscribe(topic string, with *tree.Node) {
	feed := messages("sns", topic, policyOf(with.Get("FilterPolicy"), with.Text("FilterPolicyScope"), s.text), cmp.Or(with, s.root).Line)
	switch endpoint := s.text(with.Get("Endpoint")); with.Text("Protocol") {
	case "lambda":
		s.connect(feed, function(endpoint))
	case "sqs":
		s.connect(feed, sink{signal.IntoQueue, endpoint})
	}
}

// polled gives a function the records of a queue or stream, or of the topics of a Kafka cluster.
func (s *stack) polled(source, topics *tree.Node, to string, line int) {
	for _, topic := range topics.Each() {
		s.connect(messages("kafka", s.text(topic), nil, line), function(to))
	}
	if topics == nil {
		s.connect(messages(cmp.Or(s.serviceOf(source), "topic"), s.text(source), nil, line), function(to))
	}
}

func (s *stack) api(kind string, with *tree.Node, line int) {
	switch kind {
	case "ApiGateway::Method":
		s.integrate(request(with.Text("HttpMethod"), s.pathOf(with.Get("ResourceId")), line), with.Get("Integration", "Uri"))
	case "ApiGatewayV2::Route":
		if key := s.text(with.Get("RouteKey")); strings.Contains(key, "/") {
			s.integrate(routeKey(key, line), s.referred(with.Get("Target")).Get("Properties", "IntegrationUri"))
		}
	case "Serverless::Api", "Serverless::HttpApi", "ApiGateway::RestApi", "ApiGatewayV2::Api":
		for _, path := range cmp.Or(with.Get("DefinitionBody"), with.Get("Body")).Each("paths") {
			for _, operation := range path.Each() {
				s.integrate(request(operation.Key, path.Key, operation.Line), operation.Get("x-amazon-apigateway-integration", "uri"))
			}
		}
	}
}

// deepestPath ends resources that are each other's parents.
const deepestPath = 30

func (s *stack) pathOf(id *tree.Node) (path string) {
	for range deepestPath {
		with := s.referred(id).Get("Properties")
		if with.Get("PathPart") == nil {
			break
		}
		path, id = "/"+s.text(with.Get("PathPart"))+path, with.Get("ParentId")
	}
	return path
}

// integrate leads a route to the function in an integration's URI.
func (s *stack) integrate(route signal.Feed, uri *tree.Node) {
	text := s.text(uri)
	if _, rest, found := strings.Cut(text, "/functions/"); found {
		s.connect(route, function(strings.TrimSuffix(rest, "/invocations")))
	} else if s.serviceOf(uri) == "lambda" {
		s.connect(route, function(text))
	}
}

func (s *stack) task(with *tree.Node) {
	for _, container := range with.Each("ContainerDefinitions") {
		var env []tree.Entry
		for _, item := range container.Each("Environment") {
			env = append(env, tree.Entry{Key: item.Text("Name"), Value: s.text(item.Get("Value")), Line: item.Line})
		}
		s.run(s.text(container.Get("Name")), signal.Workload{Image: s.image(container.Get("Image")), Line: container.Line}, env)
	}
}

func (s *stack) image(node *tree.Node) signal.Text { return config.ImageName(textOf(s.text(node))) }

func (s *stack) run(name string, w signal.Workload, env []tree.Entry) {
	w.Name, w.Env = textOf(name), value.Braces.Settings(env)
	s.deployment().Workloads = append(s.deployment().Workloads, w)
}

func (s *stack) variables(items []*tree.Node) (env []tree.Entry) {
	for _, item := range items {
		env = append(env, tree.Entry{Key: item.Key, Value: s.text(item), Line: item.Line})
	}
	return env
}

func (s *stack) function(name string, with *tree.Node, line int) {
	globals := s.root.Get("Globals", "Function")
	w := signal.Workload{Image: s.image(cmp.Or(with.Get("ImageUri"), with.Get("Code", "ImageUri"))), Line: line}
	folder := cmp.Or(with.Text("CodeUri"), with.Text("Code"), globals.Text("CodeUri"), ".")
	if w.Image == nil && !strings.Contains(folder, "://") {
		w.Context = signal.Plain(value.Plain(format.Slashed(folder)))
	}
	s.run(name, w, s.variables(slices.Concat(globals.Each("Environment", "Variables"), with.Each("Environment", "Variables"))))
	made := signal.Function{Name: textOf(name), Workload: textOf(name), Folder: w.Context, Line: line}
	made.Handler = textOf(cmp.Or(s.text(with.Get("Handler")), globals.Text("Handler")))
	if target := with.Get("EventInvokeConfig", "DestinationConfig", "OnSuccess", "Destination"); target != nil {
		made.Outputs = []signal.Feed{messages(cmp.Or(s.serviceOf(target), "topic"), s.text(target), nil, target.Line)}
	}
	s.deployment().Functions = append(s.deployment().Functions, made)
	s.events(with, name)
}

func (s *stack) events(with *tree.Node, to string) {
	for _, event := range with.Each("Events") {
		s.event(event.Text("Type"), event.Get("Properties"), to, event.Line)
	}
}

// event reads one of the Events of a SAM function.
func (s *stack) event(kind string, with *tree.Node, to string, line int) {
	switch kind {
	case "Api", "HttpApi":
		if path := with.Get("Path"); path != nil && path.Value != "$default" {
			s.connect(request(with.Text("Method"), s.text(path), path.Line), function(to))
		} else {
			s.connect(routeKey("$default", line), function(to))
		}
	case "SQS", "Kinesis", "DynamoDB", "S3":
		source := cmp.Or(with.Get("Queue"), with.Get("Stream"), with.Get("Bucket"))
		s.connect(messages(strings.ToLower(kind), s.text(source), nil, line), function(to))
	case "SNS":
		filter := policyOf(with.Get("FilterPolicy"), with.Text("FilterPolicyScope"), s.text)
		s.connect(messages("sns", s.text(with.Get("Topic")), filter, line), function(to))
	case "MSK", "SelfManagedKafka":
		s.polled(with.Get("Stream"), with.Get("Topics"), to, line)
	case "MQ":
		for _, queue := range with.Each("Queues") {
			s.connect(messages("topic", s.text(queue), nil, line), function(to))
		}
	case "EventBridgeRule", "CloudWatchEvent", "Schedule", "ScheduleV2":
		s.connect(s.rule(with.Get("EventBusName"), with.Get("Pattern"), line), function(to))
	}
}
