format: 1
name: dotnet-stores
summary: Connections that C# opens to databases, caches and brokers, directly or through Entity Framework.
language: csharp
coverage: strong
why: An address that is put together by a connection string builder is missed.
rules:
  - match: type $_ extends IDesignTimeDbContextFactory
    skip: true
  - match: [$_.UseNpgsql($address), "$_.AddMarten(Connection: $address)", NpgsqlConnection|NpgsqlDataSourceBuilder($address), NpgsqlDataSource.Create($address)]
    where: &plain {address: not function}
    store: {kind: postgres, address: $address}
  - match: [$_.UseSqlServer|UseAzureSql($address), SqlConnection($address)]
    where: *plain
    store: {kind: sqlserver, address: $address}
  - match: [$_.UseMySql|UseMySQL($address), MySqlConnection($address)]
    where: *plain
    store: {kind: mysql, address: $address}
  - match: [MongoClient|MongoUrl($address), MongoClientSettings.FromConnectionString($address)]
    store: {kind: mongodb, address: $address}
  - match:
      - ConnectionMultiplexer.Connect|ConnectAsync($address)
      - ConfigurationOptions.Parse($address)
      - $_.AddStackExchangeRedis($address)
      - "$_.AddStackExchangeRedisCache|AddDistributedRedisCache(Configuration: $address)"
    store: {kind: redis, address: $address}
  - match: ["ConnectionFactory(HostName|Uri: $address)", RabbitHutch.CreateBus($address)]
    store: {kind: rabbitmq, address: $address}
  - match: $_.Host($address)
    imports: [MassTransit*]
    store: {kind: rabbitmq, address: $address}
  - match: "ProducerConfig|ConsumerConfig(BootstrapServers: $address)"
    store: {kind: kafka, address: $address}
  - match: ConnectionSettings|ElasticsearchClientSettings|ElasticsearchClient($address)
    imports: [Nest, Elastic*]
    store: {kind: elasticsearch, address: $address}
  - match: "GetObjectRequest|PutObjectRequest|DeleteObjectRequest|ListObjectsV2Request(BucketName: $bucket)"
    store: {kind: s3, database: $bucket}
examples:
  - code: |
      using MassTransit;
      services.AddDbContext<Hats>(o => o.UseNpgsql(configuration.GetConnectionString("Hats")));
      var a = new SqlConnection("Server=sql;Database=hats");
      options.UseMySql(Configuration["Db"], version);
      var b = new MongoClient("mongodb://docs");
      services.AddStackExchangeRedisCache(o => { o.Configuration = "cache:6379"; });
      var c = new ConnectionFactory { HostName = "rabbit" };
      bus.Host("amqp://bus");
      var d = new ConsumerConfig { BootstrapServers = "kafka:9092" };
      class Tools : IDesignTimeDbContextFactory<Hats> { Hats Make() => options.UseNpgsql("Host=localhost"); }
    gives:
      - store postgres ${ConnectionStrings:Hats}
      - store sqlserver Server=sql;Database=hats
      - store mysql ${Db}
      - store mongodb mongodb://docs
      - store redis cache:6379
      - store rabbitmq rabbit
      - store rabbitmq amqp://bus
      - store kafka kafka:9092
  - code: 'using Nest; new ConnectionSettings(new Uri("http://search")); new PutObjectRequest { BucketName = "scans" };'
    gives: [store elasticsearch http://search, store s3 database scans, "publish? s3 scans"]
