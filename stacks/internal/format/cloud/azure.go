package cloud

import (
	"cmp"
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// AzureFunction reads function.json, whose folder gives the function its name.
func AzureFunction(f *format.File) error {
	if !f.Has(`"bindings"`) {
		return nil
	}
	root, err := tree.JSON(f.Text)
	if root.True("disabled") {
		return err
	}
	w, name := wiring{f, signal.Serverless}, path.Base(path.Dir(f.Path))
	script := format.Slashed(root.Text("scriptFile"))
	made := signal.Function{Name: textOf(name), Folder: signal.Plain("."), Line: 1}
	made.Handler = textOf(cmp.Or(strings.TrimSuffix(script, path.Ext(script)), "index") + "." + root.Text("entryPoint"))
	for _, binding := range root.Each("bindings") {
		kind, isTrigger := strings.CutSuffix(strings.ToLower(binding.Text("type")), "trigger")
		for _, feed := range azureBinding(kind, binding, name) {
			if isTrigger {
				w.connect(feed, function(name))
			} else if binding.Text("direction") == "out" && feed.Broker != signal.FromRequest {
				made.Outputs = append(made.Outputs, feed)
			}
		}
	}
	w.deployment().Functions = append(w.deployment().Functions, made)
	return err
}

func azureBinding(kind string, binding *tree.Node, function string) (feeds []signal.Feed) {
	brokers := map[string]string{
		"servicebus": "servicebus", "queue": "storage-queue", "eventhub": "eventhub", "kafka": "kafka", "rabbitmq": "rabbitmq",
	}
	switch {
	case kind == "timer":
		return []signal.Feed{schedule(binding.Line)}
	case kind == "http":
		route := "/" + cmp.Or(binding.Text("route"), function)
		for _, method := range binding.Texts("methods") {
			feeds = append(feeds, request(method, route, binding.Line))
		}
		if feeds == nil {
			feeds = append(feeds, request("", route, binding.Line))
		}
		for i, feed := range feeds {
			feeds[i].From = append(signal.Text{{Kind: signal.Property, Name: routePrefix, Default: signal.Plain("api")}}, feed.From...)
		}
	case brokers[kind] != "":
		name := cmp.Or(binding.Text("queueName"), binding.Text("topicName"), binding.Text("eventHubName"), binding.Text("topic"))
		feed := messages(brokers[kind], appSetting(name), nil, binding.Line)
		feed.Group = textOf(appSetting(binding.Text("subscriptionName")))
		feeds = append(feeds, feed)
	}
	return feeds
}

// appSetting writes %Name% as a variable.
func appSetting(text string) string {
	if len(text) > 2 && text[0] == '%' && text[len(text)-1] == '%' {
		return "${" + text[1:len(text)-1] + "}"
	}
	return text
}

// routePrefix is the setting that starts the routes of an app's functions.
const routePrefix = "extensions.http.routePrefix"

// AzureHost reads the prefix of routes in host.json.
func AzureHost(f *format.File) error {
	if !f.Has(`"routePrefix"`) {
		return nil
	}
	root, err := tree.JSON(f.Text)
	if prefix := cmp.Or(root.Get("extensions"), root).Get("http", "routePrefix"); prefix != nil {
		entry := tree.Entry{Key: routePrefix, Value: "/" + prefix.Value, Line: prefix.Line}
		f.Configure(signal.Config{Kind: signal.AppConfig, Settings: value.Braces.Settings([]tree.Entry{entry})})
	}
	return err
}

// AzureSettings reads local.settings.json, whose values the functions get as variables.
func AzureSettings(f *format.File) error {
	root, err := tree.JSON(f.Text)
	f.Configure(signal.Config{Kind: signal.LaunchEnv, Settings: value.Braces.Settings(root.Get("Values").Flatten())})
	return err
}
