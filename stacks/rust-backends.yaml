format: 1
name: rust-backends
summary: tonic, lapin, amqprs, rdkafka, NATS, SQS, SNS, Redis, SQLx, Diesel and MongoDB.
language: rust
coverage: partial
why: Brokers and stores are known by the usual crates' calls; Diesel and SeaORM pools and GraphQL resolvers are not read.
rules:
  - {match: file, imports: [tonic, _client], thorough: true}
  - match: "*Client.connect($address)"
    imports: ["tonic*", "*_client*"]
    where: {stem: like .}
    value: 'rpc(name: $stem, url: $address)'
  - match: "*Client.new|with_interceptor($channel)"
    imports: ["tonic*", "*_client*"]
    where: {stem: like ., channel: named *channel*|*conn*|clone}
    value: 'rpc(name: $stem, url: $channel)'
    examples:
      - code: |
          use geo::router_client::RouterClient;
          async fn main() { let mut maps = RouterClient::with_interceptor(channel, sign); maps.find_route(request).await; }
        gives: [rpc Router/find_route]
  - match: "*Client.new|with_interceptor($channel)"
    imports: ["tonic/transport*"]
    where: {stem: like .Service$}
    value: 'rpc(name: $stem, url: $channel)'
  - match: as *Client<$_>()
    imports: ["tonic*"]
    where: {stem: like .}
    value: 'rpc(name: $stem)'
  - match: $_.add_service(*Server.new|with_interceptor|from_arc($implementation))
    rpc_server: &served {service: $stem, type: $implementation}
  - match: "*Server.new|with_interceptor|from_arc($implementation)"
    where: {stem: like .Service$}
    rpc_server: *served

  - match: Connection.connect($address, $_)
    imports: ["lapin*"]
    store: {kind: rabbitmq, address: $address}
  - match:
      - $_.basic_publish($exchange, $key, $_, $body)
      - BasicPublishArguments.new($exchange, $key)
    publish: {broker: rabbitmq, exchange: $exchange, topic: $key, body: $body}
  - match:
      - $_.basic_consume($queue, $_, $_)
      - BasicConsumeArguments.new($queue)
    subscribe: {broker: rabbitmq, queue: $queue, run: $self}
  - match:
      - $_.queue_bind($queue, $exchange, $key)
      - QueueBindArguments.new($queue, $exchange, $key)
    bind: {broker: rabbitmq, queue: $queue, exchange: $exchange, topic: $key}

  - match: $_.set("bootstrap.servers", $address)
    store: {kind: kafka, address: $address}
  - match: [FutureRecord|BaseRecord.to($topic).payload($body), FutureRecord|BaseRecord.to($topic)]
    publish: {broker: kafka, topic: $topic, body: $body}
  - match: $_.subscribe($topics)
    imports: ["rdkafka*"]
    subscribe: {broker: kafka, topic: $topics, run: $self}

  - match: async_nats|nats.connect($address)
    store: {kind: nats, address: $address}
  - match: $client.publish|publish_with_headers($subject, $first, $second?)
    imports: &nats ["async_nats*", "nats*"]
    publish: {broker: nats, topic: $subject, body: $second or $first}
  - match: $client.request($subject, $body)
    imports: *nats
    publish: {broker: nats, topic: $subject, body: $body, waits: yes}
    examples:
      - code: 'use async_nats; async fn ask() { client.request("ink.level", body).await; }'
        gives: [request nats ink.level]
  - match: $client.subscribe|queue_subscribe($subject)
    imports: *nats
    subscribe: {broker: nats, topic: $subject, run: $self}

  - match: $_.send_message|send_message_batch().queue_url($queue)
    publish: {broker: sqs, queue: $queue}
  - match: $_.receive_message().queue_url($queue)
    subscribe: {broker: sqs, queue: $queue, run: $self}
  - match: $_.publish().topic_arn($topic)
    publish: {broker: sns, topic: $topic}

  - match: [redis.Client.open($address), RedisConnectionManager.new($address), deadpool_redis.Config.from_url($address)]
    store: {kind: redis, address: $address}
  - match: Client|Config.open|from_url($address)
    imports: &redis ["redis*", "deadpool_redis*"]
    store: {kind: redis, address: $address}
  - match: $_.publish($channel, $body)
    imports: *redis
    publish: {broker: redis, topic: $channel, body: $body}
  - match: $_.subscribe|psubscribe($channel)
    imports: *redis
    subscribe: {broker: redis, topic: $channel, run: $self}

  - match: PgPool|PgConnection|AsyncPgConnection|tokio_postgres.connect|connect_lazy|establish($address)
    store: {kind: postgres, address: $address}
  - match: MySqlPool|MySqlConnection|MysqlConnection.connect|connect_lazy|establish($address)
    store: {kind: mysql, address: $address}
  - match: PgPoolOptions.new()
    value: 'handle(database: postgres)'
  - match: MySqlPoolOptions.new()
    value: 'handle(database: mysql)'
  - match: $options.connect|connect_lazy($address)
    where: {options: named new|*_connections|*_timeout|*_lifetime}
    store: {if: $options.database, kind: $options.database, address: $address}
  - match: Client.with_uri_str($address)
    store: {kind: mongodb, address: $address}
  - match: ClientOptions.parse($address)
    imports: ["mongodb*"]
    store: {kind: mongodb, address: $address}
examples:
  - code: |
      use tonic::transport::{Channel, Server};
      struct Desk { tax: TaxClient<Channel> }
      impl Desk { async fn total(&mut self) { self.tax.rate(request).await; } }
      async fn main() {
          let mut stock = StockClient::connect("http://stock:50051").await?;
          stock.get_level(request).await?;
          let channel = Channel::from_static("http://mail:50051").connect_lazy();
          MailClient::new(channel).send(request).await?;
          Server::builder().add_service(TillServer::new(desk));
          RotaServiceServer::new(rota);
          VanServiceClient::new(traced).book(request);
      }
    gives: [rpc Tax/rate, rpc Stock/get_level at http://stock:50051, rpc Mail/send at http://mail:50051, rpc-server Till, rpc-server RotaService, rpc VanService/book]
  - files:
      rabbit.rs: |
        use lapin::Connection;
        async fn run() {
            Connection::connect("amqp://rabbit", options).await?;
            channel.basic_publish("orders", "order.placed", options, body).await?;
            channel.queue_bind("mail", "bills", "bill.*", options).await?;
            channel.basic_consume("mail", "tag", options).await?;
        }
      kafka.rs: |
        use rdkafka::ClientConfig;
        fn run() {
            ClientConfig::new().set("bootstrap.servers", "kafka:9092");
            producer.send(FutureRecord::to("picks").key(id));
            consumer.subscribe(&["packs"]);
        }
      nats.rs: |
        use async_nats::Client;
        async fn run() {
            let bus = async_nats::connect("nats://bus").await?;
            bus.publish("van.left", body);
            bus.subscribe("van.back");
            sqs.send_message().queue_url("jobs").send();
            sqs.receive_message().queue_url("done").send();
            sns.publish().topic_arn("news").send();
        }
      stores.rs: |
        use mongodb::options::ClientOptions;
        use redis::Commands;
        async fn run() {
            redis::Client::open("redis://one");
            Client::open("redis://two");
            link.publish("seen", body);
            link.subscribe("heard");
            PgPool::connect("postgres://a/x");
            MySqlPool::connect("mysql://b/x");
            PgPoolOptions::new().max_connections(5).connect("postgres://c/x");
            MySqlPoolOptions::new().connect("mysql://d/x");
            Client::with_uri_str("mongodb://e");
            ClientOptions::parse("mongodb://f");
        }
    gives:
      - store rabbitmq amqp://rabbit
      - publish rabbitmq order.placed exchange orders
      - bind rabbitmq bill.* exchange bills queue mail
      - subscribe rabbitmq queue mail
      - store kafka kafka:9092
      - publish kafka picks
      - subscribe kafka packs
      - store nats nats://bus
      - publish nats van.left
      - subscribe nats van.back
      - publish sqs queue jobs
      - subscribe sqs queue done
      - publish sns news
      - store redis redis://one
      - store redis redis://two
      - publish redis seen
      - subscribe redis heard
      - store postgres postgres://a/x
      - store mysql mysql://b/x
      - store postgres postgres://c/x
      - store mysql mysql://d/x
      - store mongodb mongodb://e
      - store mongodb mongodb://f
