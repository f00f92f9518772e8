// Package cloud reads the files that create functions, queues and their wiring at a cloud provider:
// CloudFormation and SAM, the Serverless Framework, Terraform and Azure Functions.
package cloud

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// hole is a value that only the deployment knows.
const hole = "${}"

func textOf(raw string) signal.Text { return value.Braces.Text("", raw) }

func textAt(node *tree.Node, keys ...string) signal.Text { return textOf(node.Text(keys...)) }

// wiring adds feeds to a file's deployment.
type wiring struct {
	file     *format.File
	platform signal.Platform
}

func (w wiring) deployment() *signal.Deployment { return w.file.Deploys(w.platform) }

// sink is where a feed leads.
type sink struct {
	kind signal.Sink
	name string
}

func function(name string) sink { return sink{signal.IntoFunction, name} }

func (w wiring) connect(feed signal.Feed, to sink) {
	if feed.To, feed.Into = textOf(resourceName(to.name)), to.kind; len(feed.To) > 0 {
		w.deployment().Feeds = append(w.deployment().Feeds, feed)
	}
}

func (w wiring) alias(name, stands string, local bool) {
	if name != "" && stands != "" && stands != hole && name != stands {
		w.deployment().Aliases = append(w.deployment().Aliases,
			signal.Alias{Name: textOf(name), Value: textOf(resourceName(stands)), Local: local})
	}
}

func messages(broker, from string, filter []signal.Condition, line int) signal.Feed {
	return signal.Feed{Broker: broker, From: textOf(resourceName(from)), Filter: filter, Line: line}
}

func schedule(line int) signal.Feed { return signal.Feed{Broker: signal.FromSchedule, Line: line} }

// request makes a route as API Gateway writes it.
func request(method, path string, line int) signal.Feed {
	if method == "" || method == "*" || strings.HasSuffix(method, "any-method") {
		method = "ANY"
	}
	path = strings.ReplaceAll(strings.TrimSpace(path), "+}", "...}")
	return signal.Feed{Broker: signal.FromRequest, Method: textOf(method), From: textOf(path), Line: line}
}

// routeKey reads "GET /pets". The default route takes every request.
func routeKey(key string, line int) signal.Feed {
	method, path, _ := strings.Cut(key, " ")
	if key == "$default" || key == "*" {
		method, path = "", "/{proxy+}"
	}
	return request(method, path, line)
}

// resourceName returns the name in an ARN, and any other text as it is.
func resourceName(text string) string {
	if !strings.HasPrefix(text, "arn:") {
		return text
	}
	for _, kind := range []string{":function:", ":table/", ":stream/", ":event-bus/"} {
		if _, rest, found := strings.Cut(text, kind); found {
			return rest[:strings.IndexAny(rest+"/", ":/")]
		}
	}
	return text[strings.LastIndexByte(text, ':')+1:]
}

// brokerIn tells from an ARN, a type or a reference which service it is of.
func brokerIn(text string) string {
	if text = strings.ToLower(text); strings.Contains(text, ":statemachine:") || strings.Contains(text, "aws_sfn_state_machine.") {
		return signal.Lambda
	}
	for _, broker := range []string{"sqs", "sns", "dynamodb", "kinesis", "lambda"} {
		if strings.Contains(text, ":"+broker+":") || strings.Contains(text, "aws_"+broker+"_") {
			return broker
		}
	}
	return ""
}

// TaskDefinition reads an ECS task definition.
func TaskDefinition(f *format.File, root *tree.Node) {
	for _, container := range cmp.Or(root.Get("taskDefinition"), root).Each("containerDefinitions") {
		w := signal.Workload{
			Name:  textAt(container, "name"),
			Image: config.ImageName(textAt(container, "image")),
			Env:   value.Braces.Settings(namedValues(container.Each("environment"))),
			Line:  container.Line,
		}
		f.Deploys(signal.Serverless).Workloads = append(f.Deploys(signal.Serverless).Workloads, w)
	}
}

func namedValues(items []*tree.Node) []tree.Entry {
	var entries []tree.Entry
	for _, item := range items {
		entries = append(entries, tree.Entry{Key: item.Text("name"), Value: item.Text("value"), Line: cmp.Or(item.Get("value"), item).Line})
	}
	return entries
}
