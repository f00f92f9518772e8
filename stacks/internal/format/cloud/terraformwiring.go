package cloud

import (
	"cmp"
	"path"
	"strings"

	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// wire reads the resources that lead messages and requests from one resource to another, and says whether block is one.
// Such a resource is defined as what those that refer to it need: an integration as its function, a method as its verb.
func (t *terraform) wire(kind string, block *tree.Node) bool {
	switch line := block.Line; kind {
	case "aws_sns_topic_subscription":
		t.subscribe(block.Text("topic_arn"), block)
	case "aws_lambda_event_source_mapping":
		t.polled(block, block.Text("function_name"))
	case "aws_cloudwatch_event_rule":
		t.defineAs(block, block.Value)
		t.connect(eventRule(block.Text("event_bus_name"), block), sink{signal.IntoRule, block.Value})
	case "aws_cloudwatch_event_target":
		t.connect(messages(signal.FromRule, block.Text("rule"), nil, line), targetOf(block.Text("arn")))
	case "aws_scheduler_schedule":
		t.connect(schedule(line), targetOf(block.Text("target", "arn")))
	case "aws_pipes_pipe":
		t.connect(messages(brokerIn(block.Text("source")), block.Text("source"), nil, line), targetOf(block.Text("target")))
	case "aws_s3_bucket_notification":
		for _, to := range block.Each() {
			arn := cmp.Or(to.Text("lambda_function_arn"), to.Text("queue_arn"), to.Text("topic_arn"))
			t.connect(messages("s3", block.Text("bucket"), nil, to.Line), targetOf(arn))
		}
	case "aws_ssm_parameter":
		if brokerIn(block.Text("value")) != "" {
			t.alias(block.Text("name"), block.Text("value"), false)
		}
	case "aws_lambda_alias":
		t.defineAs(block, block.Text("function_name"))
	case "rabbitmq_binding":
		t.bind(block, block.Text("routing_key"))
	case "google_pubsub_subscription":
		t.define(block.Value, block.Get("name"))
		t.connect(messages("pubsub", block.Text("topic"), comparisonsIn(block.Text("filter")), line), sink{signal.IntoQueue, block.Text("name")})
	case "azurerm_eventgrid_event_subscription", "azurerm_eventgrid_system_topic_event_subscription":
		for _, kind := range block.Texts("included_event_types") {
			t.connect(messages("eventgrid", kind, nil, line), gridTarget(block))
		}
	default:
		return t.wireAPI(kind, block) || t.wireServiceBus(kind, block)
	}
	return true
}

func (t *terraform) defineAs(block *tree.Node, text string) {
	t.define(block.Value, &tree.Node{Kind: tree.Scalar, Value: text, Line: block.Line})
}

func (t *terraform) wireAPI(kind string, block *tree.Node) bool {
	below := func(parent string) string {
		if strings.Contains(parent, "aws_api_gateway_rest_api.") {
			return ""
		}
		return parent
	}
	switch kind {
	case "aws_apigatewayv2_integration":
		t.defineAs(block, resourceName(block.Text("integration_uri")))
	case "aws_apigatewayv2_route":
		if key := block.Text("route_key"); key == "$default" || strings.ContainsAny(key, "/{") {
			t.connect(routeKey(key, block.Line), function(strings.TrimPrefix(block.Text("target"), "integrations/")))
		}
	case "aws_api_gateway_resource":
		t.defineAs(block, below(block.Text("parent_id"))+"/"+strings.ReplaceAll(block.Text("path_part"), "+}", "...}"))
	case "aws_api_gateway_method":
		// It is referred to for its verb and for its resource alike.
		t.defineAs(block, block.Text("http_method"))
		t.define(block.Value+".resource_id", &tree.Node{Kind: tree.Scalar, Value: "/" + below(block.Text("resource_id")), Line: block.Line})
	case "aws_api_gateway_integration":
		resource := below(block.Text("resource_id"))
		if strings.HasPrefix(resource, "${aws_api_gateway_method.") {
			resource = strings.TrimSuffix(resource, "}") + ".resource_id}"
		}
		if strings.HasPrefix(block.Text("type"), "AWS") {
			t.connect(request(block.Text("http_method"), resource, block.Line), function(block.Text("uri")))
		}
	default:
		return false
	}
	return true
}

// wireServiceBus names a subscription TOPIC/NAME, and makes each of its rules a feed into it.
func (t *terraform) wireServiceBus(kind string, block *tree.Node) bool {
	switch kind {
	case "azurerm_servicebus_subscription":
		topic := cmp.Or(block.Text("topic_id"), block.Text("topic_name"))
		t.defineAs(block, topic+"/"+block.Text("name"))
		feed := messages("servicebus", topic, nil, block.Line)
		feed.Group = textAt(block, "name")
		t.connect(feed, sink{signal.IntoQueue, block.Text("forward_to")})
	case "azurerm_servicebus_subscription_rule":
		filter, correlation := comparisonsIn(block.Text("sql_filter")), block.Get("correlation_filter")
		for _, field := range append([]*tree.Node{correlation.Get("label")}, correlation.Each("properties")...) {
			if field != nil {
				filter = append(filter, filterOf(&tree.Node{Kind: tree.Map, Items: []*tree.Node{field}}, "", plainValue)...)
			}
		}
		t.connect(signal.Feed{Broker: "servicebus", Filter: filter, Line: block.Line}, sink{signal.IntoGroup, block.Text("subscription_id")})
	default:
		return false
	}
	return true
}

func gridTarget(subscription *tree.Node) sink {
	if _, name, found := strings.Cut(subscription.Text("azure_function_endpoint", "function_id"), "/functions/"); found {
		return function(name)
	}
	to := subscription.Text("storage_queue_endpoint", "queue_name")
	for _, key := range [...]string{"service_bus_queue_endpoint_id", "service_bus_topic_endpoint_id", "eventhub_endpoint_id"} {
		to = cmp.Or(to, subscription.Text(key))
	}
	return sink{signal.IntoQueue, to}
}

func targetOf(arn string) sink {
	if lower := strings.ToLower(arn); brokerIn(arn) == "lambda" || brokerIn(arn) == "" && strings.Contains(lower, "lambda") {
		return function(arn)
	}
	return sink{signal.IntoQueue, arn}
}

func eventRule(bus string, rule *tree.Node) signal.Feed {
	if rule.Get("event_pattern") == nil {
		return schedule(rule.Line)
	}
	return messages(signal.EventBridge, cmp.Or(bus, "default"), filterOf(rule.Get("event_pattern"), "", plainValue), rule.Line)
}

func (t *terraform) subscribe(topic string, with *tree.Node) {
	feed := messages("sns", topic, policyOf(with.Get("filter_policy"), with.Text("filter_policy_scope"), plainValue), with.Line)
	switch with.Text("protocol") {
	case "lambda":
		t.connect(feed, function(with.Text("endpoint")))
	case "sqs":
		t.connect(feed, sink{signal.IntoQueue, with.Text("endpoint")})
	}
}

func (t *terraform) polled(mapping *tree.Node, to string) {
	for _, topic := range mapping.Texts("topics") {
		t.connect(messages("kafka", topic, nil, mapping.Line), function(to))
	}
	if source := mapping.Text("event_source_arn"); mapping.Get("topics") == nil {
		t.connect(messages(cmp.Or(brokerIn(source), "topic"), source, nil, mapping.Line), function(to))
	}
}

// function notes where the code of a function lies. An archive stands for the folder that it is made from.
func (t *terraform) function(name *tree.Node, folder, handler string, line int) {
	if folder = strings.TrimPrefix(folder, hole+"/"); strings.Contains(folder, ".zip") || strings.Contains(folder, ".jar") {
		folder = ""
	} else if path.Ext(folder) != "" && !strings.Contains(folder, "${") {
		folder = path.Dir(folder)
	}
	made := signal.Function{Name: textAt(name), Workload: textAt(name), Folder: textOf(folder), Handler: textOf(handler), Line: line}
	t.deployment().Functions = append(t.deployment().Functions, made)
}

// cloudFunction reads a function of Google's, of either generation.
func (t *terraform) cloudFunction(name, block *tree.Node) {
	env := cmp.Or(block.Get("service_config"), block).Get("environment_variables")
	t.run(name, nil, env.Flatten(), block.Line)
	t.function(name, "", cmp.Or(block.Get("build_config"), block).Text("entry_point"), block.Line)
	if trigger := block.Get("event_trigger"); strings.Contains(trigger.Text("event_type"), "pubsub") {
		topic := cmp.Or(trigger.Text("pubsub_topic"), trigger.Text("resource"))
		t.connect(messages("pubsub", topic, nil, trigger.Line), function(name.Text()))
	}
}

// wireModule reads the inputs of the modules that terraform-aws-modules publishes.
func (t *terraform) wireModule(source string, block *tree.Node) {
	name := nameOf(block)
	switch strings.TrimSuffix(strings.TrimPrefix(source, "terraform-aws-modules/"), "/aws") {
	case "lambda":
		t.run(name, textAt(block, "image_uri"), block.Get("environment_variables").Flatten(), block.Line)
		t.function(name, block.Text("source_path"), block.Text("handler"), block.Line)
		for _, mapping := range block.Each("event_source_mapping") {
			t.polled(mapping, name.Text())
		}
	case "sns":
		for _, subscription := range block.Each("subscriptions") {
			t.subscribe(name.Text(), subscription)
		}
	case "eventbridge":
		for _, rule := range block.Each("rules") {
			for _, target := range block.Each("targets", rule.Key) {
				t.connect(eventRule(block.Text("bus_name"), rule), targetOf(target.Text("arn")))
			}
		}
	case "apigateway-v2":
		for _, route := range cmp.Or(block.Get("routes"), block.Get("integrations")).Each() {
			t.connect(routeKey(route.Key, route.Line), function(cmp.Or(route.Text("integration", "uri"), route.Text("lambda_arn"))))
		}
	}
}
