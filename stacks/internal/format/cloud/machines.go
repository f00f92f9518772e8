package cloud

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// A state machine of Step Functions is a function with no code, whose outputs are what its tasks invoke and send.

// reader works out the values of a file, and tells which kind of resource one refers to.
type reader struct{ text, serviceOf func(*tree.Node) string }

// machine adds a state machine. given are the values that its definition is filled with, which may lie in another file.
func (w wiring) machine(name string, definition *tree.Node, given []*tree.Node, r reader, line int) {
	made := signal.Function{Name: textOf(name), Folder: signal.Plain("."), Line: line}
	add := func(broker string, target *tree.Node) {
		// What ends in ".$" or starts with "{%" is taken from the input, and a bare ${Name} is among the given.
		text := r.text(target)
		isFilled := slices.ContainsFunc(given, func(one *tree.Node) bool { return text == "${"+one.Key+"}" })
		if target != nil && !isFilled && !strings.HasPrefix(text, "{%") && slices.Contains([]string{signal.Lambda, "sqs", "sns"}, broker) {
			made.Outputs = append(made.Outputs, messages(broker, text, nil, max(target.Line, line)))
		}
	}
	for _, one := range given {
		add(r.serviceOf(one), one)
	}
	if definition.Is(tree.Scalar) {
		start := definition.Line
		definition, _ = tree.JSON(definition.Value)
		definition.Walk(func(node *tree.Node) { node.Line += start })
	}
	definition.Walk(func(state *tree.Node) {
		if state.Text("Type") != "Task" {
			return
		}
		if resource := state.Get("Resource"); !strings.Contains(r.text(resource), ":states:") {
			add(r.serviceOf(resource), resource)
		}
		with := cmp.Or(state.Get("Parameters"), state.Get("Arguments"))
		add(signal.Lambda, cmp.Or(with.Get("FunctionName"), with.Get("StateMachineArn")))
		add("sqs", with.Get("QueueUrl"))
		add("sns", with.Get("TopicArn"))
		for _, entry := range with.Each("Entries") {
			if entry.Get("Source") != nil {
				made.Outputs = append(made.Outputs, event(r.text(entry.Get("EventBusName")), entry, r.text))
			}
		}
	})
	w.deployment().Functions = append(w.deployment().Functions, made)
}

// event is what a task or a pipe puts on a bus. Its Filter holds its attributes.
func event(bus string, entry *tree.Node, text func(*tree.Node) string) signal.Feed {
	feed := messages(signal.EventBridge, cmp.Or(bus, "default"), nil, entry.Line)
	for _, field := range [...][2]string{{signal.EventSource, "Source"}, {signal.EventType, "DetailType"}} {
		if c, ok := conditionOf(field[0], entry.Each(field[1]), text); ok {
			feed.Filter = append(feed.Filter, c)
		}
	}
	return feed
}

func (s *stack) stateMachine(name string, with *tree.Node, line int) {
	definition := cmp.Or(with.Get("Definition"), with.Get("definition"), with.Get("DefinitionString"))
	given := with.Each("DefinitionSubstitutions")
	if function, argument := intrinsic(definition); function == "Sub" && len(argument.Each()) > 0 {
		items := argument.Each()
		definition, given = &tree.Node{Kind: tree.Scalar, Value: items[0].Value, Line: items[0].Line},
			slices.Concat(given, items[len(items)-1].Items)
		for _, piece := range strings.Split(items[0].Value, "${")[1:] {
			key, _, _ := strings.Cut(piece, "}")
			if s.resources.Get(logicalID(key)) != nil {
				given = append(given, &tree.Node{Kind: tree.Scalar, Key: key, Tag: "!GetAtt", Value: key, Line: items[0].Line})
			}
		}
	}
	s.machine(name, definition, given, reader{s.text, s.serviceOf}, line)
}
