package deploy

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

var substitution = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\{[^{}]*\}`) })

// stack is a CloudFormation template. A reference to a resource stands for its name.
type stack struct {
	file *format.File
	root *tree.Node
	// names holds the name of each resource and the default of each parameter, by logical id.
	names map[string]string
}

// CloudFormation reads the functions, tasks and subscriptions of a CloudFormation or SAM template.
func CloudFormation(f *format.File, root *tree.Node) {
	s := stack{file: f, root: root, names: map[string]string{}}
	for _, parameter := range root.Each("Parameters") {
		if s.names[parameter.Key] = hole; !parameter.True("NoEcho") {
			s.names[parameter.Key] = cmp.Or(value.Braces.Text(parameter.Key, parameter.Text("Default")).String(), hole)
		}
	}
	for _, resource := range root.Each("Resources") {
		name := ""
		for _, key := range []string{"QueueName", "TopicName", "FunctionName", "TableName", "BucketName"} {
			name = cmp.Or(name, s.text(resource.Get("Properties", key)))
		}
		s.names[resource.Key] = cmp.Or(name, resource.Key)
	}
	for _, resource := range root.Each("Resources") {
		s.resource(resource.Text("Type"), s.names[resource.Key], resource.Get("Properties"), resource.Line)
	}
}

// text evaluates a scalar, Ref, GetAtt or Sub. The tree has no tags, so !Ref Orders is the text Orders.
func (s stack) text(node *tree.Node) string {
	if node.Is(tree.Map) {
		node = cmp.Or(node.Get("Ref"), node.Get("Fn::GetAtt"), node.Get("Fn::Sub"))
	}
	texts := node.Texts()
	if len(texts) == 0 || len(texts[0]) > 2000 {
		return ""
	}
	id, _, _ := strings.Cut(texts[0], ".")
	return cmp.Or(s.names[id], substitution().ReplaceAllStringFunc(texts[0], func(reference string) string {
		if id, _, _ := strings.Cut(strings.Trim(reference, "${}"), "."); len(s.names[id]) < 200 {
			return cmp.Or(s.names[id], hole)
		}
		return hole
	}))
}

func (s stack) resource(kind, name string, properties *tree.Node, line int) {
	switch kind {
	case "AWS::Serverless::Function", "AWS::Lambda::Function":
		s.function(name, properties, line)
	case "AWS::SNS::Subscription":
		s.subscribe(s.text(properties.Get("TopicArn")), properties)
	case "AWS::SNS::Topic":
		for _, subscription := range properties.Each("Subscription") {
			s.subscribe(name, subscription)
		}
	case "AWS::Lambda::EventSourceMapping":
		s.feed("sqs", s.text(properties.Get("EventSourceArn")), s.text(properties.Get("FunctionName")), true, line)
	case "AWS::ECS::TaskDefinition":
		for _, container := range properties.Each("ContainerDefinitions") {
			var env []tree.Entry
			for _, item := range container.Each("Environment") {
				env = append(env, tree.Entry{Key: item.Text("Name"), Value: s.text(item.Get("Value")), Line: item.Line})
			}
			s.run(s.text(container.Get("Name")), signal.Workload{Image: s.image(container.Get("Image")), Line: container.Line}, env)
		}
	}
}

func (s stack) image(node *tree.Node) signal.Text {
	return config.ImageName(value.Braces.Text("", s.text(node)))
}

func (s stack) run(name string, w signal.Workload, env []tree.Entry) {
	w.Name, w.Env = value.Braces.Text("", name), value.Braces.Settings(env)
	d := s.file.Deploys(signal.Serverless)
	d.Workloads = append(d.Workloads, w)
}

func (s stack) function(name string, properties *tree.Node, line int) {
	globals := s.root.Get("Globals", "Function")
	var env []tree.Entry
	for _, item := range slices.Concat(globals.Each("Environment", "Variables"), properties.Each("Environment", "Variables")) {
		env = append(env, tree.Entry{Key: item.Key, Value: s.text(item), Line: item.Line})
	}
	w := signal.Workload{Image: s.image(cmp.Or(properties.Get("ImageUri"), properties.Get("Code", "ImageUri"))), Line: line}
	if folder := cmp.Or(properties.Text("CodeUri"), globals.Text("CodeUri"), "."); w.Image == nil && !strings.Contains(folder, "://") {
		w.Context = signal.Plain(value.Plain(format.Slashed(folder)))
	}
	s.run(name, w, env)
	for _, event := range properties.Each("Events") {
		switch with := event.Get("Properties"); event.Text("Type") {
		case "Api", "HttpApi":
			if with.Get("Path") != nil {
				addRoute(s.file, cmp.Or(with.Text("Method"), "any"), with.Text("Path"), with.Get("Path").Line)
			}
		case "SQS":
			s.feed("sqs", s.text(with.Get("Queue")), name, true, event.Line)
		case "SNS":
			s.feed("sns", s.text(with.Get("Topic")), name, true, event.Line)
		}
	}
}

func (s stack) subscribe(topic string, subscription *tree.Node) {
	if protocol := subscription.Text("Protocol"); protocol == "sqs" || protocol == "lambda" {
		s.feed("sns", topic, s.text(subscription.Get("Endpoint")), protocol == "lambda", subscription.Line)
	}
}

func (s stack) feed(broker, from, to string, toWorkload bool, line int) {
	name := func(arn string) signal.Text { return value.Braces.Text("", arn[strings.LastIndexByte(arn, ':')+1:]) }
	if from != "" && to != "" {
		d := s.file.Deploys(signal.Serverless)
		d.Feeds = append(d.Feeds, signal.Feed{Broker: broker, From: name(from), To: name(to), ToWorkload: toWorkload, Line: line})
	}
}
