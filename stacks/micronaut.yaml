format: 1
name: micronaut
summary: Micronaut's controllers, declared and plain HTTP clients, and its Kafka, RabbitMQ and NATS annotations.
language: [java, kotlin, groovy]
coverage: strong
why: Routes made with a RouteBuilder are missed.
rules:
  - match: "@Controller(value=$path)"
    imports: &http [io/micronaut/http*]
    mount: {prefix: expand($path)}
  - match: "@$verb:Get|Post|Put|Patch|Delete|Head(value|uri|uris=$path?)"
    imports: *http
    route: {path: 'edit(edit(edit(expand($path), "\{[?&].*", ""), "\{/(\w+)[^}]*\}", "{/:${1}}"), "\{\+(\w+)\}", "{${1}...}")', method: $verb}
  - match: "@Client(value|id=$target, path: $path?)"
    on: type
    where: {target: like ^(/|http|\$)}
    base: {for: $class, url: "join(expand($target), expand($path))", outgoing: true}
  - match: "@Client(value|id=$target, path: $path?)"
    on: type
    base: {for: $class, url: "join(discover($target), expand($path))", outgoing: true}
  - match: "@Client(value|id=$target)"
    where: {target: like ^(/|http|\$)}
    on: [field, param]
    value: 'http(url: expand($target))'
  - match: "@Client(value|id=$target)"
    on: [field, param]
    value: 'http(url: discover($target))'
  - match:
      - HttpRequest.$verb:GET|POST|PUT|PATCH|DELETE($url)
      - $verb:GET|POST|PUT|PATCH|DELETE($url)
    imports: *http
    value: 'handle(url: $url, method: $verb)'
  - match: $client.retrieve|exchange($request)
    imports: [io/micronaut/http/client*]
    call: {client: $client, url: $request, method: $request.method or GET}

  - match: "@$kind:Topic|Subject(value=$topic)"
    imports: [io/micronaut/*/KafkaClient, io/micronaut/*/NatsClient]
    publish: {broker: &broker 'edit(edit($kind, "Topic", "kafka"), "Subject", "nats")', topic: expand($topic), body: $param}
  - match: "@$kind:Topic|Subject(value=$topic)"
    imports: [io/micronaut/*/KafkaListener, io/micronaut/*/NatsListener]
    subscribe: {broker: *broker, topic: expand($topic), run: $self}
  # Under an import with a star, the file's other annotation tells the side.
  - line: {contains: "@KafkaListener", pattern: &topics '@Topic\((?:value *= *)?(?P<text>"[^"]*"|[\w.]+)\)'}
    imports: &kafka [io/micronaut/configuration/kafka/annotation]
    subscribe: {broker: kafka, topic: expand(code($text)), run: $file}
  - line: {contains: "@KafkaClient", pattern: *topics}
    imports: *kafka
    publish: {broker: kafka, topic: expand(code($text))}
    examples:
      - files:
          Board.java: |
            import io.micronaut.configuration.kafka.annotation.*;
            @KafkaListener class Board { @Topic("quotes") void on(String quote) {} }
          Asks.java: |
            import io.micronaut.configuration.kafka.annotation.*;
            @KafkaClient interface Asks { @Topic("asks") void send(String ask); }
        gives: [subscribe kafka quotes, publish kafka asks]
  - match: "@Binding(value=$key)"
    imports: &rabbit [io/micronaut/rabbitmq*]
    publish: {broker: rabbitmq, topic: expand($key), body: $param}
  - match: "@Queue(value=$queue)"
    imports: *rabbit
    subscribe: {broker: rabbitmq, queue: expand($queue), run: $self}
examples:
  - files:
      Pens.java: |
        import io.micronaut.http.client.annotation.Client;
        import io.micronaut.configuration.kafka.annotation.KafkaClient;
        @Client(id = "inks", path = "/v1") interface Inks { @Get("/inks{?max}") List<Ink> all(); }
        @Client("${nibs.url}") interface Nibs { @Post("/nibs") void cut(); }
        @Controller("/pens") class Pens {
            @Client("caps") HttpClient caps;
            @Client("http://clips") HttpClient clips;
            @Get(uri = "/{id}") Pen one() { caps.toBlocking().retrieve("/caps"); clips.exchange(HttpRequest.PUT("/clips", clip)); }
        }
        @KafkaClient interface Sales { @Topic("pen-sold") void sold(Pen pen); }
      Refills.java: |
        import io.micronaut.configuration.kafka.annotation.KafkaListener;
        import io.micronaut.rabbitmq.annotation.Queue;
        class Refills { @Topic("ink-mixed") void mixed() {} @Queue("refills") void refill() {} @Binding("empty") void empty() {} }
    gives:
      - call GET ${service:inks}/v1/inks
      - call POST ${nibs.url}/nibs
      - call GET ${service:caps}/caps
      - call PUT http://clips/clips
      - route GET /pens/{id}
      - publish kafka pen-sold
      - subscribe kafka ink-mixed
      - subscribe rabbitmq queue refills
      - publish rabbitmq empty
