format: 1
name: node-messaging
summary: Kafka, RabbitMQ, SQS, SNS, NATS, Redis channels, Bull, Service Bus, Pub/Sub, MQTT and Dapr for JavaScript.
language: javascript
coverage: strong
why: A topic that is worked out from the message at run time is missed.
rules:
  - match: "$_.send|sendBatch(topic: $topic, messages: $_, value: $body?)"
    publish: {broker: kafka, topic: $topic, body: $body}
  - match: ["*onsumer.subscribe(topic|topics=$topic)", "$_.consumer(...).subscribe(topic|topics=$topic)"]
    where: {topic: not function}
    subscribe: {broker: kafka, topic: $topic, run: $self}
    examples:
      - code: "kafka.consumer({ groupId }).subscribe({ topic: 'cuts' });"
        gives: [subscribe kafka cuts]
  - match: "*roducer.produce($topic, $_, $body)"
    publish: {broker: kafka, topic: $topic, body: $body}

  - match: $_.sendToQueue($queue, $body)
    publish: {broker: rabbitmq, queue: $queue, body: $body}
  - match: "*hannel|*hannelWrapper|ch|*mqp*|*abbit*.publish($exchange, $key, $body)"
    publish: {broker: rabbitmq, exchange: $exchange, topic: $key, body: $body}
  - match: ["$_.createPublisher(queue: $queue)", "$_.open_sender($queue)"]
    publish: {broker: rabbitmq, queue: $queue.name or $queue}
  - match: $_.assertQueue($queue)
    value: 'object(queue: $queue)'
  - match: $_.assertExchange($exchange, $kind)
    where: {kind: named fanout|headers}
    bind: {broker: rabbitmq, exchange: $exchange, fanout: yes}
  - match: $_.bindQueue|bindExchange($queue, $exchange, $key?)
    bind: {broker: rabbitmq, queue: $queue, exchange: $exchange, topic: $key}
  - match: "*hannel*|ch.consume($queue, $handler)"
    subscribe: {broker: rabbitmq, queue: $queue, run: $handler}

  - match: ["$_.send(GetQueueUrlCommand|CreateQueueCommand(QueueName: $queue))", "$_.getQueueUrl|createQueue(QueueName: $queue)"]
    value: 'handle(QueueUrl: $queue)'
  - match:
      - "SendMessageCommand|SendMessageBatchCommand(QueueUrl: $queue, MessageBody: $body?)"
      - "$_.sendMessage|sendMessageBatch(QueueUrl: $queue, MessageBody: $body?)"
    publish: {broker: sqs, queue: $queue, body: $body}
  - match:
      - "ReceiveMessageCommand(QueueUrl: $queue)"
      - "$_.receiveMessage(QueueUrl: $queue)"
      - "Consumer.create(queueUrl: $queue, handleMessage|handleMessageBatch: $handler?)"
    subscribe: {broker: sqs, queue: $queue, run: $handler or $self}
  - match:
      - "PublishCommand|PublishBatchCommand(TopicArn: $topic, Message: $body?, MessageAttributes: $attributes?)"
      - "$_.publish|publishBatch(TopicArn: $topic, Message: $body?, MessageAttributes: $attributes?)"
    publish: {broker: sns, topic: $topic, attributes: $attributes or object(), body: $body}

  - match: $_.pubsub.publish($_, $topic, $body?)
    publish: {broker: topic, topic: $topic, body: $body}
  - match: $_.pubsub.subscribe($_, $topic, $handler)
    subscribe: {broker: topic, topic: $topic, run: $handler}
  - match: $_.request|requestMany($subject, $body?)
    imports: &nats [nats, node-nats-streaming, "@nats-io/*"]
    publish: {broker: nats, topic: $subject, body: $body, waits: yes}
  - match: $_.publish($subject, $body?)
    imports: *nats
    publish: {broker: nats, topic: $subject, body: $body}
  - match: "$_.subscribe($subject, callback: $handler?)"
    imports: *nats
    subscribe: {broker: nats, topic: $subject, run: $handler or $self}
  - match: $_.publish($channel, $body)
    imports: &redis [redis, ioredis, "@redis/client"]
    publish: {broker: redis, topic: $channel, body: $body}
  - match: $_.subscribe|psubscribe|pSubscribe($channel, $handler?)
    imports: *redis
    subscribe: {broker: redis, topic: $channel, run: '[$self, $handler]'}
  - match: $_.publish|publishAsync($topic, $body)
    imports: &mqtt [mqtt, async-mqtt]
    publish: {broker: mqtt, topic: $topic, body: $body}
  - match: $_.subscribe|subscribeAsync($topic)
    imports: *mqtt
    subscribe: {broker: mqtt, topic: $topic, run: $self}
  - match: $_.topic($topic).publish|publishMessage|publishJSON($message?)
    publish: {broker: topic, topic: $topic, attributes: $message.attributes, body: $message.json or $message.data or $message}
  - match: $_.createSender($topic).sendMessages($message)
    imports: &azure ["@azure/service-bus"]
    where: {message: object}
    publish: {broker: servicebus, topic: $topic, body: $message.body, attributes: 'object($message.applicationProperties, label: $message.subject)'}
    examples:
      - code: "import '@azure/service-bus'; bus.createSender('sales').sendMessages({ body: hat, subject: 'HatSold' });"
        gives: [publish servicebus sales]
  - match: $_.createSender($topic)
    imports: *azure
    publish: {broker: servicebus, topic: $topic}
  - match: $_.createReceiver($topic, $group?)
    imports: *azure
    subscribe: {broker: servicebus, topic: $topic, group: $group, run: $self}

  - match: Queue|Bull($queue)
    imports: &bull [bull, bullmq]
    value: 'handle(jobs: $queue)'
  - match: $queue.add|addBulk($first, $second?)
    where: {queue: named *queue*|q}
    publish: {if: $queue.jobs, broker: bull, queue: $queue.jobs, body: $second or $first}
  - match: $queue.process($first, $rest...)
    where: {queue: named *queue*|q}
    subscribe: {if: $queue.jobs, broker: bull, queue: $queue.jobs, run: '[$first, $rest...]'}
  - match: Worker($queue, $handler)
    imports: *bull
    subscribe: {broker: bull, queue: $queue, run: $handler}

  - match: type $_ extends *Listener|*Subscriber|*Consumer<$event>()
    subscribe: {broker: class, topic: name($event), run: $self, body: $event}
  - match: type $_ extends *Publisher|*Producer<$event>()
    publish: {broker: class, topic: name($event), body: $event}
  - match: $_.subscribe(destination=$to, $rest...)
    imports: &stomp [stompit, stomp-client]
    subscribe: {broker: jms, topic: &destination 'edit($to, "^/(queue|topic)/", "")', run: '[$self, $rest...]'}
  - match: $_.send|publish(destination=$to)
    imports: *stomp
    publish: {broker: jms, topic: *destination}
  - match: $_.invoker.invoke($app, $path, $verb?)
    call: {url: 'join(discover($app), $path)', method: $verb or GET}
    examples:
      - code: client.invoker.invoke('stock', 'holds', HttpMethod.POST, hold);
        gives: ["call POST ${service:stock}/holds"]
  - match: ["$_.add|addConsumer($_, filter_subject|filter_subjects: $subject)", "$_.pullSubscribe($subject)"]
    imports: *nats
    subscribe: {broker: nats, topic: $subject, run: $self}
  - match: ["ConsumerGroup|ConsumerGroupStream($_, $topic)", "Consumer($_, topic: $topic)"]
    imports: [kafka-node]
    subscribe: {broker: kafka, topic: $topic, run: $self}
  - match: "Producer.create(queueUrl: $queue)"
    publish: {broker: sqs, queue: $queue}
  - match: "@SqsMessageHandler($queue)"
    subscribe: {broker: sqs, queue: $queue, run: $self, guess: yes}
    examples:
      - code: |
          import { connect } from 'nats';
          import { ConsumerGroup } from 'kafka-node';
          manager.consumers.add('HATS', { durable_name: 'packers', filter_subject: 'hat.*' });
          new ConsumerGroup(options, ['cuts']);
          Producer.create({ queueUrl: 'labels' });
          class Dyer { @SqsMessageHandler('dyes') dye(message) {} }
        gives: [subscribe nats hat.*, subscribe kafka cuts, publish sqs queue labels, "subscribe? sqs queue dyes"]
examples:
  - code: |
      producer.send({ topic: 'hats', messages });
      producer.produce('caps', null, bytes);
      consumer.subscribe({ topics: ['felt'] });
      channel.sendToQueue('steam', bytes);
      connection.createPublisher({ queue: { name: 'press' } });
      channel.publish('shop', 'hat.sold', bytes);
      const q = await channel.assertQueue('bands');
      channel.bindQueue(q.queue, 'shop', 'band.*');
      channel.consume(q.queue, handle);
      channel.assertExchange('news', 'fanout');
      const { QueueUrl } = await sqs.send(new GetQueueUrlCommand({ QueueName: 'labels' }));
      sqs.sendMessage({ QueueUrl });
      sqs.send(new SendMessageCommand({ QueueUrl: process.env.PICKS_URL }));
      sqs.receiveMessage({ QueueUrl: 'packs' });
      sns.publish({ TopicArn: 'sold' });
      dapr.pubsub.publish('bus', 'pins', pin);
      server.pubsub.subscribe('bus', 'brims', handle);
      google.topic('veils').publishMessage({ data });
      store.subscribe('change');
    gives:
      - publish kafka hats
      - publish kafka caps
      - subscribe kafka felt
      - publish rabbitmq queue steam
      - publish rabbitmq queue press
      - publish rabbitmq hat.sold exchange shop
      - bind rabbitmq band.* exchange shop queue bands
      - subscribe rabbitmq queue bands
      - broadcast rabbitmq exchange news
      - publish sqs queue labels
      - publish sqs queue ${PICKS_URL}
      - subscribe sqs queue packs
      - publish sns sold
      - publish topic pins
      - subscribe topic brims
      - publish topic veils
  - files:
      a.js: "import 'nats'; nc.publish('a', x); nc.subscribe('b'); nc.request('c');"
      b.js: "import 'redis'; pub.publish('a', x); sub.subscribe('b');"
      c.js: "import 'mqtt'; client.publish('a', x); client.subscribe('b');"
      d.js: "import '@azure/service-bus'; bus.createSender('a'); bus.createReceiver('b');"
      e.js: "import { Queue, Worker } from 'bullmq'; const q = new Queue('a'); q.add('job', {}); new Worker('b', work); q.process(work);"
      f.ts: "class A extends Listener<HatSold> {} class B extends Publisher<HatMade> {}"
    gives: [request nats c, publish nats a, subscribe nats b, publish redis a, subscribe redis b, publish mqtt a, subscribe mqtt b, publish servicebus a, subscribe servicebus b, publish bull queue a, subscribe bull queue b, subscribe bull queue a, subscribe class HatSold, publish class HatMade]
  - code: "import 'stompit'; channel.subscribe({ destination: '/queue/a' }, read); channel.send({ destination: '/topic/b' });"
    gives: [subscribe jms a, publish jms b]
