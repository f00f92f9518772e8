format: 1
name: azure-functions
summary: The triggers and outputs of Azure Functions in JavaScript, Python and Java.
language: [javascript, python, java, kotlin]
coverage: partial
why: The triggers of blobs and of Cosmos DB are missed.
rules:
  - match:
      - "$_.http($called, methods: $verbs?, route: $path?, handler: $handler?)"
      - "$_.$verb:get|post|put|patch|deleteRequest($called, route: $path?, handler: $handler)"
    imports: &node ["@azure/functions"]
    route: {method: $verbs or $verb, path: 'join("/", variable("extensions.http.routePrefix", "api"), $path or $called)', run: $handler}
  - match: "@$_.route(route: $path?, methods: $verbs?)"
    imports: &python [azure/functions*, azure]
    route: {method: $verbs, path: 'join("/", variable("extensions.http.routePrefix", "api"), $path or $name)', run: $self}
  - match: "@FunctionName($called)"
    imports: &java [com/microsoft/azure/functions*]
    define: {name: function, value: $called}
  - match: "@HttpTrigger(methods: $verbs?, route: $path?)"
    imports: *java
    route: {method: $verbs, path: 'join("/", variable("extensions.http.routePrefix", "api"), $path or "[function]")'}

  - match:
      - "app.serviceBusQueue|serviceBusTopic($_, queueName|topicName: $topic, subscriptionName: $group?, handler: $handler?)"
      - "@$_.service_bus_queue_trigger|service_bus_topic_trigger(queue_name|topic_name: $topic, subscription_name: $group?)"
      - "@ServiceBusQueueTrigger|ServiceBusTopicTrigger(queueName|topicName: $topic, subscriptionName: $group?)"
    subscribe: {broker: servicebus, topic: &setting 'expand(edit($topic, "^%(.*)%$", "$${${1}}"))', group: $group, run: $handler or $self}
  - match:
      - "output.serviceBusQueue|serviceBusTopic(queueName|topicName: $topic)"
      - "@$_.service_bus_queue_output|service_bus_topic_output(queue_name|topic_name: $topic)"
      - "@ServiceBusQueueOutput|ServiceBusTopicOutput(queueName|topicName: $topic)"
    publish: {broker: servicebus, topic: *setting}
  - match:
      - "app.storageQueue($_, queueName: $topic, handler: $handler?)"
      - "@$_.queue_trigger(queue_name: $topic)"
      - "@QueueTrigger(queueName: $topic)"
    subscribe: {broker: storage-queue, queue: *setting, run: $handler or $self}
  - match: ["output.storageQueue(queueName: $topic)", "@$_.queue_output(queue_name: $topic)", "@QueueOutput(queueName: $topic)"]
    publish: {broker: storage-queue, queue: *setting}
  - match:
      - "app.eventHub($_, eventHubName: $topic, handler: $handler?)"
      - "@$_.event_hub_message_trigger(event_hub_name: $topic)"
      - "@EventHubTrigger(eventHubName: $topic)"
    subscribe: {broker: eventhub, topic: *setting, run: $handler or $self}
  - match: ["output.eventHub(eventHubName: $topic)", "@$_.event_hub_output(event_hub_name: $topic)", "@EventHubOutput(eventHubName: $topic)"]
    publish: {broker: eventhub, topic: *setting}
examples:
  - file: a.js
    code: |
      import { app, output } from '@azure/functions';
      app.http('showPen', { methods: ['GET'], route: 'pens/{id}', handler });
      app.serviceBusTopic('pack', { topicName: '%SoldTopic%', subscriptionName: 'packers', handler, return: output.storageQueue({ queueName: 'labels' }) });
    gives: ["route GET /${extensions.http.routePrefix:-api}/pens/{id}", "subscribe servicebus ${SoldTopic} group packers", publish storage-queue queue labels]
  - file: function_app.py
    code: |
      import azure.functions as func
      app = func.FunctionApp()
      @app.route(route="inks", methods=["POST"])
      @app.service_bus_queue_output(arg_name="out", queue_name="mixed")
      def mix(req, out): pass
      @app.queue_trigger(arg_name="label", queue_name="labels")
      @app.event_hub_output(arg_name="out", event_hub_name="printed")
      def show(label, out): pass
    gives: ["route POST /${extensions.http.routePrefix:-api}/inks", publish servicebus mixed, subscribe storage-queue queue labels, publish eventhub printed]
  - file: A.java
    code: |
      import com.microsoft.azure.functions.annotation.*;
      class A {
          @FunctionName("nibs") String all(@HttpTrigger(name = "in", methods = {HttpMethod.GET}) HttpRequestMessage<String> in) {}
          @FunctionName("count") void count(@EventHubTrigger(name = "in", eventHubName = "printed") String in) {}
      }
    gives: ["route GET /${extensions.http.routePrefix:-api}/nibs", subscribe eventhub printed]
