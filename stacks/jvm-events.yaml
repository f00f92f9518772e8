format: 1
name: jvm-events
summary: Axon's and Eventuate's events and commands, and Camel's routes.
language: [java, kotlin]
coverage: partial
why: A message is known by its class's simple name, so one sent under a base type is missed.
rules:
  - match:
      - AggregateLifecycle.apply($message)
      - apply($message)
      - "*Gateway.publish|send($message)"
    imports: &axon [org/axonframework*]
    publish: {broker: class, topic: type_name($message), body: $message}
  - match: "*Gateway.sendAndWait|query|subscriptionQuery($message)"
    imports: *axon
    publish: {broker: class, topic: type_name($message), body: $message, waits: yes}
  - match: "@EventHandler|SagaEventHandler|CommandHandler|QueryHandler"
    imports: *axon
    subscribe: {broker: class, topic: name($param), run: $self, body: $param}

  - match:
      - type $_ extends AbstractAggregateDomainEventPublisher|AbstractDomainEventPublisherForAggregateImpl<$aggregate>()
      - DomainEventPublisher.publish($aggregate, $_, $events)
    publish: {broker: class, topic: type_name($aggregate) or $aggregate, body: $events}
  - match: $_.forAggregateType|andForAggregateType($aggregate)
    subscribe: {broker: class, topic: $aggregate, run: $self}
  - match: "@EventuateDomainEventHandler(channel: $aggregate)"
    subscribe: {broker: class, topic: $aggregate, run: $self}
  - match: $_.to|withChannel($channel)
    imports: [io/eventuate/tram*]
    publish: {broker: eventuate, topic: $channel}
  - match: "*Builder.fromChannel($channel)"
    subscribe: {broker: eventuate, topic: $channel, run: $self}

  - match: from($uri)
    imports: &camel [org/apache/camel*]
    where: {uri: &broker 'like ^(kafka|jms|activemq|amqp|nats|aws2-s[nq]s):'}
    subscribe: {broker: camel, topic: &name 'expand(edit(edit($uri, "^[\w-]+:(//|queue:|topic:)?|\?.*", ""), "\{\{(.*?)\}\}", "$${$1}"))', run: $self}
  - match: $_.to|toD($uri)
    imports: *camel
    where: {uri: *broker}
    publish: {broker: camel, topic: *name}
  - match: $_.to|toD($uri)
    imports: *camel
    where: {uri: 'like ^https?:'}
    call: {url: 'expand(edit($uri, "\{\{(.*?)\}\}", "$${$1}"))'}
examples:
  - code: |
      import org.axonframework.eventhandling.EventHandler;
      class Pens {
          void sell(Pen pen) { apply(new PenSold(pen)); queryGateway.query(new FindInk(pen), Ink.class); }
          @EventHandler void on(InkMixed event) {}
      }
    gives: [publish class PenSold, request class FindInk, subscribe class InkMixed]
  - code: |
      import io.eventuate.tram.events.subscriber.DomainEventHandlersBuilder;
      class Sales extends AbstractAggregateDomainEventPublisher<Sale, SaleEvent> {
          void handlers() {
              DomainEventHandlersBuilder.forAggregateType("shop.inks.Ink").onEvent(Mixed.class, this::mixed);
              SagaCommandHandlersBuilder.fromChannel("sales");
              send(new Refill()).to("refills").build();
          }
      }
    gives: [publish class Sale, subscribe class shop.inks.Ink, subscribe eventuate sales, publish eventuate refills]
  - code: |
      class Sales extends AbstractDomainEventPublisherForAggregateImpl<Sale, Long, SaleEvent> {
          @EventuateDomainEventHandler(subscriberId = "sales", channel = "shop.inks.Ink") void mixed(DomainEventEnvelope<Mixed> event) {}
      }
    gives: [publish class Sale, subscribe class shop.inks.Ink]
  - code: |
      import org.apache.camel.builder.RouteBuilder;
      class Pens { void configure() { from("kafka:{{pens.topic}}?groupId=a").to("log:pens").to("jms:queue:inks").to("http://nibs/cut"); } }
    gives: ["subscribe camel ${pens.topic}", publish camel inks, call ANY http://nibs/cut]
