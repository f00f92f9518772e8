format: 1
name: own-buses
summary: A company's own bus whose code is not in the estate, and messages that wait in an outbox.
language: [javascript, python, java, kotlin, csharp, go, ruby, php]
coverage: partial
why: These are known by their names alone, so one counts only where another service is seen at the other end of the same topic.
rules:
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
