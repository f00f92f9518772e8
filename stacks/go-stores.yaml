format: 1
name: go-stores
summary: Connections that Go code opens to databases, caches and brokers.
language: go
coverage: strong
why: Options that are filled in field by field, far from where the client is made, are missed.
rules:
  - match: sql|sqlx|otelsql|gorm.Open|Connect|MustOpen|MustConnect($driver, $address)
    where: {driver: 'like ^(postgres|pgx)'}
    store: {kind: postgres, address: $address}
  - match: sql|sqlx|otelsql|gorm.Open|Connect|MustOpen|MustConnect($driver, $address)
    where: {driver: 'like ^(mysql|sqlserver|clickhouse|oracle)$'}
    store: {kind: $driver, address: $address}
  - match: sql|sqlx|otelsql.Open|Connect|MustOpen|MustConnect($driver, $address)
    where: {driver: not literal}
    store: {address: $address}
  - match:
      - pgx|pgxpool.Connect|New($_, $address)
      - pgx|pgxpool.ParseConfig($address)
      - pgdriver|postgres.WithDSN|Open($address)
      - "postgres.Config(DSN: $address)"
      - "pg.Options(Addr: $address, Database: $database?)"
    store: {kind: postgres, address: $address, database: $database}
  - match: [mysql.Open($address), "mysql.Config(DSN|Addr: $address, DBName: $database?)"]
    store: {kind: mysql, address: $address, database: $database}
  - match: mysql.NewConfig().Addr = $address
    store: {kind: mysql, address: $address}
    examples:
      - code: |
          package main
          func open() {
          	cfg := mysql.NewConfig()
          	cfg.Addr = "till:3306"
          	server.Addr = "0.0.0.0:80"
          }
        gives: ["store mysql till:3306"]
  - match: [$options.ApplyURI($address), mgo.Dial|DialWithTimeout($address), "mgo.DialInfo(Addrs: $address)"]
    store: {kind: mongodb, address: $address}
  - match:
      - "redis.Options|ClusterOptions|UniversalOptions(Addr|Addrs: $address)"
      - redis.ParseURL|DialURL($address)
      - redis.Dial($_, $address)
    store: {kind: redis, address: $address}
  - match: memcache.New|NewFromSelector($address)
    store: {kind: memcached, address: $address}
  - match: ["elasticsearch|opensearch.Config(Addresses: $address)", elastic.SetURL($address)]
    store: {kind: elasticsearch, address: $address}
  - match: gocql.NewCluster($address)
    store: {kind: cassandra, address: $address}
  - match: ["amqp.Dial($_, $address, $_)", amqp|amqp091.Dial|DialConfig|DialTLS($address)]
    store: {kind: rabbitmq, address: $address}
  - match:
      - sarama.NewClient|NewSyncProducer|NewAsyncProducer|NewConsumer|NewConsumerGroup($address)
      - "kafka.*Config(Brokers|BrokerAddrs: $address)"
      - kafka|kgo.TCP|SeedBrokers($address)
      - 'kafka.ConfigMap(bootstrap\.servers: $address)'
    store: {kind: kafka, address: $address}
  - match: nats.Connect($address)
    store: {kind: nats, address: $address}
examples:
  - code: |
      package main
      func open() {
      	sql.Open("pgx", "postgres://db/pens")
      	sqlx.Open("mysql", "tcp(till:3306)/pens")
      	sql.Open(driver, os.Getenv("DB_URL"))
      	sql.Open("sqlite3", "pens.db")
      	pgxpool.New(ctx, "postgres://pool/pens")
      	gorm.Open(postgres.Open("host=orm dbname=pens"))
      	gorm.Open(mysql.Open("tcp(orm)/inks"))
      	mongo.Connect(ctx, options.Client().ApplyURI("mongodb://docs"))
      	redis.NewClient(&redis.Options{Addr: "cache:6379"})
      	memcache.New("memo:11211")
      	elastic.SetURL("http://search:9200")
      	gocql.NewCluster("ring")
      	amqp.Dial("amqp://rabbit")
      	kafka.NewProducer(&kafka.ConfigMap{"bootstrap.servers": "kafka:9092"})
      	nats.Connect("nats://bus")
      }
    gives:
      - store postgres postgres://db/pens
      - store mysql tcp(till:3306)/pens
      - store ${DB_URL}
      - store postgres postgres://pool/pens
      - store postgres host=orm dbname=pens
      - store mysql tcp(orm)/inks
      - store mongodb mongodb://docs
      - store redis cache:6379
      - store memcached memo:11211
      - store elasticsearch http://search:9200
      - store cassandra ring
      - store rabbitmq amqp://rabbit
      - store kafka kafka:9092
      - store nats nats://bus
