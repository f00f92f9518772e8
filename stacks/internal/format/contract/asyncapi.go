package contract

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// AsyncAPI reads AsyncAPI 2 or 3.
func AsyncAPI(f *format.File, root *tree.Node) {
	version := root.Text("asyncapi")
	if version == "" {
		return
	}
	c := &signal.Contract{Kind: signal.AsyncAPI, Title: value.Plain(root.Text("info", "title"))}
	f.Contract = c
	refs := newReferences(f, root)
	define(f, signal.AsyncAPI, definitionsIn(root, "components/schemas"))
	broker := addBrokers(f, root, refs)
	add := func(topic string, sends bool, line int, messages ...*tree.Node) {
		if topic = value.Plain(topic); topic != "" {
			c.Channels = append(c.Channels,
				signal.Channel{Topic: topic, Sends: sends, Broker: broker, Line: line, Message: payloadOf(refs, messages...)})
		}
	}
	if strings.HasPrefix(version, "2") {
		// Version 2 speaks from the other side: what others may subscribe to, the application sends.
		for _, channel := range root.Each("channels") {
			for _, operation := range refs.resolve(channel).Each() {
				if operation.Key == "subscribe" || operation.Key == "publish" {
					add(channel.Key, operation.Key == "subscribe", operation.Line, operation.Get("message"))
				}
			}
		}
		return
	}
	for _, listed := range root.Each("operations") {
		operation := refs.resolve(listed)
		if channel := refs.resolve(operation.Get("channel")); channel != nil && channel.Get("$ref") == nil {
			messages := cmp.Or(operation.Get("messages"), channel.Get("messages")).Each()
			add(cmp.Or(channel.Text("address"), channel.Key), operation.Text("action") == "send", listed.Line, messages...)
		}
	}
}

// addBrokers records the servers, and returns their kind if they agree.
func addBrokers(f *format.File, root *tree.Node, refs references) (broker string) {
	for i, listed := range root.Each("servers") {
		server := refs.resolve(listed)
		kind, _, _ := strings.Cut(strings.ToLower(server.Text("protocol")), "-")
		if strings.HasPrefix(kind, "amqp") {
			kind = "rabbitmq"
		}
		address := serverURL(server)
		if _, rest, found := strings.Cut(address, "://"); found {
			address = rest
		}
		if host, _, _ := strings.Cut(address, "/"); host != "" {
			f.Contract.Servers = append(f.Contract.Servers, signal.Server{Host: host, Protocol: kind, Line: listed.Line})
		}
		if i > 0 && kind != broker {
			kind = ""
		}
		broker = kind
	}
	return broker
}
