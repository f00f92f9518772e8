format: 1
name: aspire
summary: The resources and references of an Aspire app host, and the integrations that connect to them by name.
language: csharp
coverage: strong
why: A resource that is wired up in a helper method with parameters is missed.
rules:
  - match: $_.AddProject<$project>($name)
    value: resource()
    resource: {value: $value, name: $name, project: name($project)}
  - match: $_.AddProject|AddNpmApp|AddViteApp|AddJavaScriptApp|AddPythonApp|AddUvicornApp|AddGolangApp|AddDockerfile($name, $folder)
    value: resource()
    resource: {value: $value, name: $name, project: $folder}
  - match: $builder.$kind:AddRedis|AddValkey|AddGarnet|AddRabbitMQ|AddKafka|AddNats|AddPostgres|AddMySql|AddSqlServer|AddOracle|AddMongoDB|AddElasticsearch|AddAzureRedis|AddAzureServiceBus|AddAzureSqlServer|AddAzurePostgresFlexibleServer($name)
    file: &host (?i)host|aspire
    where: {builder: named *builder, name: literal}
    value: resource()
    resource: {value: $value, name: $name, kind: 'edit(lower(edit($kind, "^Add(Azure)?|FlexibleServer", "")), "valkey|garnet", "redis")'}
  - match: $builder.AddContainer|AddYarp($name)
    file: *host
    value: resource()
    resource: {value: $value, name: $name}
  - match: $server.AddDatabase($name)
    file: *host
    value: resource()
    resource: {value: $value, name: $name, parent: $server}
  - match: $from.WithReference($to)
    value: $from
    reference: {from: $from, to: $to}
  - match: $from.WithEnvironment($variable, $to)
    value: $from
    reference: {from: $from, to: $to, variable: $variable}

  - match: $_.AddRedisClient|AddRedisDistributedCache|AddRedisOutputCache|AddKeyedRedisClient($name)
    store: {kind: redis, resource: $name}
  - match: $_.AddNpgsqlDbContext|AddNpgsqlDataSource|AddAzureNpgsqlDbContext($name)
    store: {kind: postgres, resource: $name}
  - match: $_.$kind:AddSqlServerDbContext|AddSqlServerClient|AddMySqlDbContext|AddMySqlDataSource|AddMongoDBClient|AddRabbitMQClient|AddKafkaProducer|AddKafkaConsumer|AddNatsClient|AddElasticsearchClient($name)
    store: {kind: 'lower(edit($kind, "^Add|DbContext|Client|DataSource|Producer|Consumer", ""))', resource: $name}
examples:
  - file: Shop.AppHost/Program.cs
    code: |
      var db = builder.AddPostgres("pg").WithDataVolume().AddDatabase("hatsdb");
      var mail = builder.AddContainer("mail", "mailpit");
      var hats = builder.AddProject<Projects.Hats_API>("hats").WithReference(db).WaitFor(db);
      builder.AddNpmApp("web", "../web").WithEnvironment("API_URL", hats.GetEndpoint("http"));
    gives:
      - resource pg postgres
      - resource hatsdb postgres in pg
      - resource mail
      - resource hats Hats_API uses hatsdb
      - resource web ../web
      - variable web API_URL=http://hats
  - code: |
      builder.AddRedisClient("cache");
      builder.AddNpgsqlDbContext<Hats>("hatsdb");
      builder.AddRabbitMQClient("bus");
    gives: [store redis resource cache, store postgres resource hatsdb, store rabbitmq resource bus]
