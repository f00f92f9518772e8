package cloud

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Past these bounds a value is a hole, which stops references that multiply each other.
const (
	longestValue = 2000
	mostSteps    = 1000
)

// intrinsic returns the function that a node calls, as "Ref" or "Sub", and its argument.
func intrinsic(node *tree.Node) (name string, argument *tree.Node) {
	switch {
	case node == nil:
	case node.Tag != "":
		untagged := *node
		untagged.Tag = ""
		return node.Tag[1:], &untagged
	case node.Is(tree.Map) && len(node.Items) == 1 && (node.Items[0].Key == "Ref" || strings.HasPrefix(node.Items[0].Key, "Fn::")):
		return strings.TrimPrefix(node.Items[0].Key, "Fn::"), node.Items[0]
	}
	return "", node
}

// text evaluates a value. A resource stands for its name, whichever of its attributes is asked for.
func (s *stack) text(node *tree.Node) string {
	if s.depth == 0 {
		s.steps = 0
	}
	if s.steps++; s.steps > mostSteps {
		return hole
	}
	s.depth++
	text := s.evaluated(node)
	if s.depth--; len(text) <= longestValue {
		return text
	}
	return hole
}

func (s *stack) evaluated(node *tree.Node) string {
	name, argument := intrinsic(node)
	items := argument.Each()
	switch {
	case name == "" || len(items) == 0:
		return storedParameter(argument.Text())
	case name == "Ref", name == "GetAtt":
		return s.reference(items[0].Value)
	case name == "ImportValue":
		return s.text(argument)
	case name == "Sub":
		return storedParameter(s.substituted(items[0].Value, items[len(items)-1]))
	case name == "Join" && len(items) == 2 && items[1].Is(tree.List):
		var parts []string
		for _, part := range items[1].Items {
			parts = append(parts, s.text(part))
		}
		return strings.Join(parts, items[0].Value)
	case name == "If" && len(items) == 3:
		return cmp.Or(s.text(items[1]), s.text(items[2]))
	case name == "FindInMap" && len(items) >= 3:
		table := s.root.Get("Mappings", items[0].Value)
		row := table.Get(s.text(items[1]))
		if row == nil && len(table.Each()) > 0 {
			row = table.Each()[0]
		}
		return cmp.Or(row.Text(s.text(items[2])), hole)
	}
	return hole
}

// storedParameter gives the name of the parameter in {{resolve:ssm:NAME}}, which an alias may lead on from.
func storedParameter(text string) string {
	if name, ok := strings.CutPrefix(text, "{{resolve:ssm:"); ok {
		return name[:strings.IndexAny(name+":", ":}")]
	}
	return text
}

func (s *stack) substituted(format string, given *tree.Node) string {
	var out strings.Builder
	for out.Len() <= longestValue {
		before, rest, _ := strings.Cut(format, "${")
		name, after, closed := strings.Cut(rest, "}")
		if out.WriteString(before); !closed {
			break
		}
		if format = after; given.Get(name) != nil {
			out.WriteString(s.text(given.Get(name)))
		} else if s.names[logicalID(name)] != "" || s.resources.Get(logicalID(name)) != nil || name == "AWS::StackName" {
			out.WriteString(s.reference(name))
		} else {
			out.WriteString(hole)
		}
	}
	return out.String()
}

func logicalID(reference string) string {
	id, _, _ := strings.Cut(reference, ".")
	return id
}

// reference gives the value of a parameter or the name of a resource. One from another file keeps its logical id.
func (s *stack) reference(reference string) string {
	id := logicalID(reference)
	switch name, known := s.names[id]; {
	case known:
		return name
	case id == "AWS::NoValue":
		return ""
	case id == "AWS::StackName":
		return s.name
	case id == "" || strings.HasPrefix(id, "AWS::"):
		return hole
	case s.resources.Get(id) == nil:
		return id
	}
	s.names[id] = hole // for a name that refers to itself
	s.names[id] = s.nameOf(s.resources.Get(id))
	return s.names[id]
}

func (s *stack) nameOf(resource *tree.Node) string {
	properties := resource.Get("Properties")
	key, isNamed := nameProperty(resource.Text("Type"))
	if name := s.text(properties.Get(key)); name != "" {
		return name
	}
	if isNamed && key != "FunctionName" {
		// Two stacks that each have a "Queue" have two queues.
		return s.name + "-" + resource.Key
	}
	return resource.Key
}

func nameProperty(kind string) (key string, ok bool) {
	switch kind {
	case "AWS::SQS::Queue", "AWS::SNS::Topic", "AWS::S3::Bucket", "AWS::DynamoDB::Table", "AWS::Lambda::Function", "AWS::Serverless::Function":
		return kind[strings.LastIndexByte(kind, ':')+1:] + "Name", true
	case "AWS::Serverless::SimpleTable", "AWS::DynamoDB::GlobalTable":
		return "TableName", true
	case "AWS::StepFunctions::StateMachine":
		return "StateMachineName", true
	case "AWS::Kinesis::Stream", "AWS::Events::EventBus", "AWS::Serverless::StateMachine":
		return "Name", true
	case "AWS::Lambda::Alias", "AWS::Lambda::Version":
		return "FunctionName", true
	case "AWS::Kinesis::StreamConsumer":
		return "StreamARN", true
	}
	return "", false
}

// parameterValue is a parameter's default. One that has none is a variable, so that two stacks may agree on its name.
func parameterValue(parameter *tree.Node) string {
	given := value.Braces.Text(parameter.Key, parameter.Text("Default")).String()
	switch {
	case parameter.True("NoEcho"):
		return hole
	case given != "":
		return given
	case signal.NamesEnvironment(parameter.Key):
		return signal.AnyEnvironment
	}
	return "${" + parameter.Key + "}"
}

// referred returns the resource of this file that a value refers to, if any.
func (s *stack) referred(node *tree.Node) (found *tree.Node) {
	node.Walk(func(inner *tree.Node) {
		switch name, argument := intrinsic(inner); {
		case len(argument.Each()) == 0:
		case name == "Ref", name == "GetAtt":
			found = cmp.Or(found, s.resources.Get(logicalID(argument.Each()[0].Value)))
		case name == "Sub":
			for piece := range strings.SplitSeq(argument.Each()[0].Value, "${") {
				found = cmp.Or(found, s.resources.Get(piece[:strings.IndexAny(piece+"}", ".}")]))
			}
		}
	})
	return found
}

// serviceOf says which kind of resource a value is the ARN of.
func (s *stack) serviceOf(node *tree.Node) string {
	if kind := s.referred(node).Text("Type"); kind != "" {
		if strings.HasSuffix(kind, "::Function") || strings.HasSuffix(kind, "::StateMachine") {
			return signal.Lambda
		}
		return brokerIn(strings.Replace(kind, "Serverless::SimpleTable", "DynamoDB::", 1))
	}
	if _, argument := intrinsic(node); len(argument.Each()) > 0 && s.functions[logicalID(argument.Each()[0].Value)] {
		return "lambda"
	}
	return brokerIn(s.text(node))
}
