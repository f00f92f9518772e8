package cloud

import (
	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// RabbitDefinitions reads the bindings of a file that RabbitMQ exports, and loads as it starts.
func RabbitDefinitions(f *format.File, root *tree.Node) {
	ignoresKey := map[string]bool{}
	for _, exchange := range root.Each("exchanges") {
		ignoresKey[exchange.Text("name")] = exchange.Text("type") == "fanout"
	}
	for _, binding := range root.Each("bindings") {
		key := binding.Text("routing_key")
		if ignoresKey[binding.Text("source")] {
			key = ""
		}
		wiring{f, signal.Kubernetes}.bind(binding, key)
	}
}

// RabbitBinding reads the spec of a Binding of RabbitMQ's topology operator.
func RabbitBinding(f *format.File, spec *tree.Node) {
	wiring{f, signal.Kubernetes}.bind(spec, spec.Text("routingKey"))
}

func (w wiring) bind(binding *tree.Node, key string) {
	if source := binding.Get("source"); source != nil && source.Value != "" {
		feed := signal.Feed{Broker: "rabbitmq", From: textOf(source.Value), Group: textOf(key), Line: source.Line}
		w.connect(feed, sink{signal.IntoBound, binding.Text("destination")})
	}
}
