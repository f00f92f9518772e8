format: 1
name: azure-events
summary: Event Hubs, Storage queues and Event Grid, and the first clients of Service Bus.
language: [javascript, python, java, kotlin, csharp, go]
coverage: partial
why: An Event Grid event is known by its type, so a subscription that lists no types is a gap.
rules:
  - match:
      - EventHubProducerClient|EventHubBufferedProducerClient($_, $hub)
      - "EventHubProducerClient.from_connection_string(eventhub_name: $hub)"
      - "EventHubProducerClient(eventhub_name: $hub)"
      - $_.eventHubName($hub).buildProducerClient|buildAsyncProducerClient()
      - $_.connectionString($_, $hub).buildProducerClient|buildAsyncProducerClient()
      - azeventhubs.NewProducerClient|NewProducerClientFromConnectionString($_, $hub)
    where: {hub: &noOptions [not named *options|*credential*, not object]}
    publish: {broker: eventhub, topic: $hub}
  - match:
      - EventHubConsumerClient($_, $_, $hub)
      - "EventHubConsumerClient.from_connection_string(eventhub_name: $hub)"
      - "EventHubConsumerClient(eventhub_name: $hub)"
      - EventProcessorClient($_, $_, $_, $hub)
      - "$_.buildConsumerClient|buildAsyncConsumerClient|buildEventProcessorClient(eventHubName: $hub)"
      - azeventhubs.NewConsumerClient|NewConsumerClientFromConnectionString($_, $hub)
    where: {hub: *noOptions}
    subscribe: {broker: eventhub, topic: $hub, run: $self}

  - match:
      - QueueClient($_, $queue)
      - QueueClient.from_connection_string($_, queue_name=$queue)
      - $_.getQueueClient|GetQueueClient|get_queue_client|NewQueueClient($queue)
    imports: ["@azure/storage-queue", azure/storage/queue*, com/azure/storage/queue*, "*/azqueue"]
    value: &queue 'handle(storageQueue: $queue)'
  # C# may import for a whole project at once.
  - match: ["QueueClient($_, $queue)", $_.GetQueueClient($queue)]
    file: \.cs$
    where: {queue: *noOptions}
    value: *queue
    provide: {type: QueueClient, value: $value}
  - match: $client.sendMessage|SendMessage|SendMessageAsync|send_message|EnqueueMessage($body)
    where: {client: named *client|*queue}
    publish: {if: $client.storageQueue, broker: storage-queue, queue: $client.storageQueue, body: $body}
  - match: $client.receiveMessages|ReceiveMessage*|receive_message*|DequeueMessage*(...)
    where: {client: named *client|*queue}
    subscribe: {if: $client.storageQueue, broker: storage-queue, queue: $client.storageQueue, run: $self}

  - match: TopicClient|MessageSender($_, $topic)
    imports: &first [Microsoft/Azure/ServiceBus*]
    publish: {broker: servicebus, topic: $topic}
  - match: ["SubscriptionClient($_, $topic, $group)", "MessageReceiver($_, $topic)"]
    imports: *first
    subscribe: {broker: servicebus, topic: $topic, group: $group, run: $self}
  - match: $client.SendAsync($body)
    imports: *first
    publish: {if: $client.storageQueue, broker: servicebus, topic: $client.storageQueue, body: $body}
  - match: $client.RegisterMessageHandler($handler)
    subscribe: {if: $client.storageQueue, broker: servicebus, topic: $client.storageQueue, run: $handler}

  - match:
      - EventGridEvent(subject=$_, eventType|event_type=$kind, $_, $body)
      - "EventGridEvent(eventType|event_type: $kind, data: $body?)"
      - CloudEvent(source=$_, type=$kind, data=$body?)
      - "object(eventType: $kind, data: $body?, dataVersion: $_)"
    imports: [Azure/Messaging/EventGrid*, azure/eventgrid*, com/azure/messaging/eventgrid*, "@azure/eventgrid"]
    publish: {broker: eventgrid, topic: $kind, body: $body}
examples:
  - file: a.js
    code: |
      import { QueueServiceClient } from '@azure/storage-queue';
      import { EventGridPublisherClient } from '@azure/eventgrid';
      new EventHubProducerClient(connection, 'clicks');
      new EventHubConsumerClient(group, connection, 'views');
      const labelQueue = service.getQueueClient('labels');
      labelQueue.sendMessage(label);
      chatClient.sendMessage(text);
      grid.send([{ eventType: 'Shop.HatSold', subject: 'hats', data: hat, dataVersion: '1' }]);
    gives: [publish eventhub clicks, subscribe eventhub views, publish storage-queue queue labels, publish eventgrid Shop.HatSold]
  - file: a.py
    code: |
      from azure.storage.queue import QueueClient
      from azure.eventgrid import EventGridEvent
      EventHubProducerClient.from_connection_string(conn_str=secret, eventhub_name="clicks")
      EventHubConsumerClient.from_connection_string(secret, consumer_group="all", eventhub_name="views")
      client = QueueClient.from_connection_string(secret, "labels")
      client.receive_messages()
      EventGridEvent(data=hat, subject="hats", event_type="Shop.HatSold", data_version="1")
    gives: [publish eventhub clicks, subscribe eventhub views, subscribe storage-queue queue labels, publish eventgrid Shop.HatSold]
  - file: A.java
    code: 'class A { void open() { new EventHubClientBuilder().connectionString(secret, "clicks").buildProducerClient(); } }'
    gives: [publish eventhub clicks]
  - file: A.cs
    code: |
      using Azure.Messaging.EventGrid;
      class Scans
      {
          QueueClient _scans;
          async Task<QueueClient> Open() { if (_scans == null) { _scans = new QueueClient(secret, "scans"); } return _scans; }
          async Task Add(string name) { QueueClient client = await Open(); await client.SendMessageAsync(name); }
          Task Tell() => grid.SendEventAsync(new EventGridEvent("scans", "Shop.Scanned", "1", scan));
      }
    gives: [publish storage-queue queue scans, publish eventgrid Shop.Scanned]
  - file: A.cs
    code: |
      using Microsoft.Azure.ServiceBus;
      var sales = new TopicClient(secret, "sales");
      var cuts = new SubscriptionClient(secret, "cuts", "hatters");
      new QueueClient(secret, "picks").SendAsync(pick);
      new QueueClient(secret, "packs").RegisterMessageHandler(Pack, options);
    gives: [publish servicebus sales, subscribe servicebus cuts group hatters, publish servicebus picks, subscribe servicebus packs]
