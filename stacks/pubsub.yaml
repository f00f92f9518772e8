format: 1
name: pubsub
summary: Subscriptions to Google's Pub/Sub, the functions that it sets off, and MQTT by Paho and MQTTnet.
language: [javascript, python, java, kotlin, csharp, go]
coverage: partial
why: A subscription that pushes to an address, or that a script creates, is not tied to its topic.
rules:
  - match:
      - $_.subscription($queue).on("message", $handler)
      - pubSub*|PubSub*.subscribe|subscribeAndConvert($queue, $handler)
      - PubSubInboundChannelAdapter($_, $queue)
    imports: &google ["@google-cloud/pubsub", com/google/cloud/spring*, org/springframework/cloud/gcp*, google/cloud*, Google/Cloud/PubSub*]
    subscribe: {broker: pubsub, queue: $queue, run: $handler or $self}
  - match:
      - $_.topic($topic).createSubscription|subscription($queue)
      - pubsub|pubSub*.createSubscription($topic, $queue)
      - "$_.create_subscription(name: $queue, topic: $topic)"
      - $_.CreateSubscription|CreateSubscriptionAsync($queue, $topic)
    imports: *google
    bind: {broker: pubsub, queue: $queue, topic: $topic}
  - match: ["TopicName|SubscriptionName.FromProjectTopic|FromProjectSubscription($_, $called)", "TopicName|SubscriptionName($_, $called)"]
    imports: *google
    value: $called
  - match: ["PublisherClient.Create|CreateAsync($topic)", "PublisherClientBuilder(TopicName: $topic)"]
    imports: *google
    publish: {broker: pubsub, topic: $topic}
  - match: ["SubscriberClient.Create|CreateAsync($queue)", "SubscriberClientBuilder(SubscriptionName: $queue)"]
    imports: *google
    subscribe: {broker: pubsub, queue: $queue, run: $self}
  - match:
      - pubsub.topic($topic).onPublish($handler)
      - onMessagePublished(topic=$topic, $handler)
      - "@$_.on_message_published(topic=$topic)"
    subscribe: {broker: pubsub, topic: $topic, run: $handler or $self}

  - match: ["$_.publish(topic=$topic, payload=$body?)", "$_.Publish($topic, $_, $_, $body)", $_.WithTopic($topic).WithPayload($body)]
    imports: &mqtt [paho*, org/eclipse/paho*, "*/paho.mqtt.golang", aiomqtt*, MQTTnet*]
    publish: {broker: mqtt, topic: $topic, body: $body}
  - match: ["$_.subscribe|SubscribeAsync|WithTopicFilter($topic)", "$_.Subscribe($topic, $_, $handler)"]
    imports: *mqtt
    where: {topic: [not function, not named *options]}
    subscribe: {broker: mqtt, topic: $topic, run: $handler or $self}
examples:
  - file: a.js
    code: |
      import { PubSub } from '@google-cloud/pubsub';
      pubsub.topic('sold').createSubscription('packers');
      const packers = pubsub.subscription('packers');
      packers.on('message', pack);
      exports.dye = functions.pubsub.topic('cut').onPublish(dye);
      exports.sew = onMessagePublished('dyed', sew);
    gives: [bind pubsub sold queue packers, subscribe pubsub queue packers, subscribe pubsub cut, subscribe pubsub dyed]
  - file: A.cs
    code: |
      using Google.Cloud.PubSub.V1;
      var sold = await PublisherClient.CreateAsync(TopicName.FromProjectTopic(project, "sold"));
      var cuts = await SubscriberClient.CreateAsync(new SubscriptionName(project, "cuts"));
    gives: [publish pubsub sold, subscribe pubsub queue cuts]
  - file: a.py
    code: |
      import paho.mqtt.client as mqtt
      client.publish("oven/heat", payload=degrees)
      client.subscribe("fan/+/speed")
    gives: [publish mqtt oven/heat, subscribe mqtt fan/+/speed]
