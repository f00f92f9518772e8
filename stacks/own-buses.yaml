format: 1
name: own-buses
summary: A company's own bus whose code is not in the estate, and messages that wait in an outbox.
language: [javascript, python, java, kotlin, csharp, go, ruby, php]
coverage: partial
why: These are known by their names alone, so one counts only where another service is seen at the other end of the same topic.
rules:
  # What is handed a topic tells by its own name which side it is.
  - match: &producers
      - "*Producer*|*Publisher*|*Sender($topic)"
      - "*Producer*|*Publisher*|*Sender($_, $topic)"
      - "*Producer*|*Publisher*|*Sender($_, $_, $topic)"
      - "$_.New*Producer|New*Publisher|create*Producer|create*Publisher|create_producer|get_producer($_?, $_?, $topic)"
      - "*essage|msg|*ecord|*vent.setTopic|SetTopic|set_topic|withTopic($topic)"
    imports: &kafka ["*kafka*", "*Kafka*"]
    where: {topic: &named named *topic|*topicname|*topic_name|*topics}
    fallback: true
    publish: {broker: kafka, topic: $topic}
  - match: &consumers
      - "*Consumer*|*Subscriber*|*Listener($topic)"
      - "*Consumer*|*Subscriber*|*Listener($_, $topic)"
      - "*Consumer*|*Subscriber*|*Listener($_, $_, $topic)"
      - "$_.New*Consumer*|New*Subscriber|create*Consumer|create*Subscriber|create_consumer|get_consumer($_?, $_?, $topic)"
    imports: *kafka
    where: {topic: *named}
    fallback: true
    subscribe: {broker: kafka, topic: $topic, run: $self}
  - match: *producers
    where: {topic: &either named *topic|*topicname|*topic_name|*topics|*queue|*queuename|*queue_name|*queueurl|*queue_url}
    fallback: true
    publish: {broker: topic, topic: $topic, guess: yes}
  - match: *consumers
    where: {topic: *either}
    fallback: true
    subscribe: {broker: topic, topic: $topic, run: $self, guess: yes}
  - match: ["$_.Publish*|publish*($topic, $body)", "$_.Publish*|publish*($body, $topic)"]
    where: {topic: *named}
    fallback: true
    publish: {broker: topic, topic: $topic, body: $body, guess: yes}
  - match: "*roducer|*ublisher.produce*|send*|Produce*|Send*($topic, $first, $second?)"
    where: {topic: *named}
    fallback: true
    publish: {broker: topic, topic: $topic, body: $second or $first, guess: yes}
  - match: ["*Consumer|*Subscriber|*Listener(topic|topics: $topic)"]
    fallback: true
    subscribe: {broker: topic, topic: $topic, run: $self, guess: yes}
    examples:
      - file: A.kt
        code: |
          const val SOLD_TOPIC = "hat.sold"
          const val CUT = "felt.cut"
          fun run() { producer.produce(SOLD_TOPIC, id, hat); buildManagedConsumer(topic = CUT, handle = ::dye) }
        gives: ["publish? topic hat.sold", "subscribe? topic felt.cut"]
  - match: ["*Bus|bus|*essag*.Request|request($topic, $body)", "*Bus|bus|*essag*.Request|request($body, $topic)"]
    where: {topic: *named}
    fallback: true
    publish: {broker: topic, topic: $topic, body: $body, guess: yes, waits: yes}
  - match: ["$_.Subscribe|subscribe(Topic: $topic)", "$_.Subscribe|subscribe($topic)"]
    where: {topic: *named}
    fallback: true
    subscribe: {broker: topic, topic: $topic, run: $self, guess: yes}
    examples:
      - file: a.go
        code: |
          package main
          func run() {
          	soldTopic := "hat/sold"
          	askTopic := "felt/ask"
          	cutTopic := "felt/cut/#"
          	client.PublishWithLimit(envelope, soldTopic)
          	bus.Request(envelope, askTopic)
          	client.Subscribe([]Channel{{Topic: cutTopic}}, faults)
          }
        gives: ["publish? topic hat/sold", "request? topic felt/ask", "subscribe? topic felt/cut/#"]
  # Where no name tells, the topic comes first.
  - match:
      - "*Bus|bus|*_bus|*ublisher|*roker|*essaging|pubsub|pubSub.publish|Publish|PublishAsync|publishEvent|publish_event|emit|send($topic, $body)"
      - "*Bus|bus|*_bus|*ublisher|*roker|*essaging|pubsub|pubSub.Publish(ctx, $topic, $body)"
    where: {topic: [not function, not object, not named ctx]}
    fallback: true
    publish: {broker: topic, topic: $topic, body: $body, guess: yes}
  - match:
      - "*Bus|bus|*_bus|*ubscriber|*roker|*essaging|pubsub|pubSub.subscribe|Subscribe|SubscribeAsync|consume|listen($topic, $handler)"
      - "*Bus|bus|*_bus|*ubscriber|*roker|*essaging|pubsub|pubSub.Subscribe(ctx, $topic, $handler)"
      - "@*Bus|bus|*_bus|*roker.subscribe|on|handler|listener|consumer($topic)"
    where: {topic: [not function, not object, not named ctx]}
    fallback: true
    subscribe: {broker: topic, topic: $topic, run: $handler or $self, guess: yes}

  # A type hands its queue to a base from a library, and then sends or takes by the methods that it inherits.
  - match: [super($queue), "super($_, $queue)", "super($_, $_, $queue)"]
    imports: &bases ["*sqs/*Queue", "*/AbstractQueue*", "*/BaseQueue*"]
    where: {queue: named *queueurl|*queuename}
    export: {name: inheritedQueue, value: $queue}
  - match: [sendMessage*|publishMessage*($body), "this.sendMessage*|publishMessage*($body)"]
    imports: *bases
    publish: {guess: yes, broker: sqs, queue: lookup("inheritedQueue"), body: $body}
  - match: [retrieveMessages|receiveMessages|pollMessages(...), this.retrieveMessages|receiveMessages|pollMessages(...)]
    imports: *bases
    subscribe: {guess: yes, broker: sqs, queue: lookup("inheritedQueue"), run: $self}

  # A relay sends the row to the topic that it names.
  - match:
      - "Outbox*|*OutboxMessage|*OutboxEvent(topic|destination|routingKey|routing_key|subject|eventType|event_type|type: $topic, payload: $body?)"
      - "*utbox*.save|add|create|insert|append|enqueue|Add|AddAsync|Save|Insert(topic|destination|routingKey|routing_key|subject|eventType|event_type|type: $topic, payload: $body?)"
      - "Outbox*.objects.create(topic|destination|routing_key|subject|event_type: $topic, payload: $body?)"
    publish: {broker: topic, topic: $topic, body: $body, guess: yes}
  - match:
      - Outbox*|*OutboxMessage|*OutboxEvent($first, $second, $third?)
      - "*utbox*.save|add|create|insert|append|enqueue|publish|Add|AddAsync|Save|Insert|Enqueue($first, $second, $third?)"
    publish: {broker: topic, topic: '[$first, $second]', body: $third or $second, guess: yes}
  # Debezium's router names the topic after the row's aggregate.
  - match:
      - "Outbox*|*OutboxMessage|*OutboxEvent(aggregateType|aggregate_type: $aggregate, payload: $body?)"
      - "*utbox*.save|add|create|insert|Add|AddAsync(aggregateType|aggregate_type: $aggregate, payload: $body?)"
    publish: {broker: topic, topic: '["outbox.event." + $aggregate, $aggregate + ".events"]', body: $body, guess: yes}
    examples:
      - file: a.py
        code: 'session.add(OutboxEvent(aggregate_type="hat", payload=hat))'
        gives: ["publish? topic outbox.event.hat", "publish? topic hat.events"]
  - line:
      contains: outbox
      pattern: (?i)insert\s+into\s+[\w."]*outbox\w*"?\s*\((?:\s*id\s*,)?\s*(?:topic|destination|routing_key|subject)\b[^)]*\)\s*values\s*\((?:[^,']*,)?\s*'(?P<topic>[\w.:/-]+)'
    publish: {broker: topic, topic: $topic, guess: yes}
examples:
  - file: a.ts
    code: |
      import { bus } from '@shop/bus';
      bus.publish('hat.sold', hat);
      bus.subscribe('felt.cut', dye);
      prisma.outbox.create({ data: { topic: 'hat.packed', payload: hat } });
      db.query("INSERT INTO outbox (topic, payload) VALUES ('hat.lost', $1)", [hat]);
    gives: ["publish? topic hat.sold", "subscribe? topic felt.cut", "publish? topic hat.packed", "publish? topic hat.lost"]
  - file: A.java
    code: 'class A { void sell() { rows.save(new OutboxMessage("hat.sold", json)); } }'
    gives: ["publish? topic hat.sold"]
  - files:
      a.go: |
        package main
        import kafka "example.com/shop/kafka"
        const soldTopic = "hat.sold"
        const cutTopic = "felt.cut"
        func run() { kafka.NewProducer(ctx, brokers, soldTopic); kafka.NewConsumerGroup(ctx, brokers, cutTopic, "hatters") }
      b.py: |
        PACK_QUEUE = "packs"
        DYE_QUEUE = "dyes"
        Publisher(connection, PACK_QUEUE)
        Consumer(DYE_QUEUE)
    gives: [publish kafka hat.sold, subscribe kafka felt.cut, "publish? topic packs", "subscribe? topic dyes"]
  - file: Tasks.java
    code: |
      import shop.commons.sqs.AbstractQueue;
      class Tasks extends AbstractQueue {
          static final String TASK_QUEUEURL = "tasks";
          Tasks(Sqs sqs) { super(sqs, TASK_QUEUEURL); }
          void add(String task) { sendMessageToQueue(task); }
          void work() { retrieveMessages(); }
      }
    gives: ["publish? sqs queue tasks", "subscribe? sqs queue tasks"]
