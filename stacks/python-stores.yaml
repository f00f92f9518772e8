format: 1
name: python-stores
summary: Connections that Python code opens to databases, caches and brokers.
language: python
coverage: strong
why: Options that are put into a dictionary step by step are missed.
rules:
  - match:
      - "psycopg|psycopg2|asyncpg|aiopg|pg8000.connect|create_pool(host: $address, port: $port?, dbname|database: $database?)"
      - psycopg|psycopg2|asyncpg|aiopg.connect|create_pool(dsn|conninfo=$address)
      - "SimpleConnectionPool|ThreadedConnectionPool(host|dsn: $address, port: $port?, dbname|database: $database?)"
    store: {kind: postgres, address: $address, port: $port, database: $database}
  - match: "pymysql|MySQLdb|aiomysql|mariadb|connector.connect|create_pool(host=$address, port: $port?, database|db: $database?)"
    store: {kind: mysql, address: $address, port: $port, database: $database}
  - match:
      - create_engine|create_async_engine(url=$address)
      - databases.Database($address)
      - "dj_database_url.config(default: $address)"
      - dj_database_url.parse($address)
    store: {address: $address}
  - match:
      - MongoClient|AsyncMongoClient|AsyncIOMotorClient|MotorClient(host=$address, port=$port?)
      - PyMongo($_, uri=$address)
      - "mongoengine.connect(host: $address, port: $port?)"
    store: {kind: mongodb, address: $address, port: $port}
  - match:
      - Redis|StrictRedis|RedisCluster|Valkey(host=$address, port=$port?)
      - "redis.ConnectionPool(host: $address, port: $port?)"
      - redis|aioredis|Redis|StrictRedis|valkey|asyncio.from_url|create_redis_pool(url=$address)
    store: {kind: redis, address: $address, port: $port}
  - match: Elasticsearch|AsyncElasticsearch|OpenSearch(hosts=$address)
    store: {kind: elasticsearch, address: $address}
  - match:
      - ConnectionParameters(host=$address, port=$port?)
      - pika.connection.ConnectionParameters(host=$address, port=$port?)
      - URLParameters|connect_robust|RabbitBroker(url=$address)
      - aio_pika.connect(url=$address)
    store: {kind: rabbitmq, address: $address, port: $port}
  - match:
      - "*KafkaProducer|*KafkaConsumer(bootstrap_servers: $address)"
      - 'Producer|Consumer(bootstrap\.servers: $address)'
      - KafkaBroker($address)
    store: {kind: kafka, address: $address}
  - match: [nats.connect(servers=$address), NatsBroker($address)]
    store: {kind: nats, address: $address}
  - match:
      - "$_.get_object|put_object|delete_object|head_object|list_objects_v2(Bucket: $bucket)"
      - $_.upload_file|upload_fileobj($_, Bucket=$bucket, Key=$_)
      - $_.download_file|download_fileobj(Bucket=$bucket, Key=$_, Filename|Fileobj=$_)
    store: {kind: s3, database: $bucket}
    examples:
      - code: |
          s3.put_object(Bucket="scans", Key=name)
          s3.upload_file(path, "prints", name)
          self.download_file("https://maps.example.org/all.gz", path)
        gives: [store s3 database scans, store s3 database prints, "publish? s3 scans", "publish? s3 prints"]
  - match: $_.Bucket(name=$bucket)
    imports: [boto3, aioboto3]
    store: {kind: s3, database: $bucket}
    examples:
      - code: |
          import boto3
          boto3.resource("s3").Bucket("proofs")
        gives: [store s3 database proofs]
  - match: ["*ynamo*.Table(name=$table)", '$_.resource("dynamodb").Table(name=$table)', "$_.get_item|put_item|update_item|delete_item|query|scan(TableName: $table)"]
    store: {kind: dynamodb, database: $table}
    examples:
      - code: |
          dynamodb.Table("hats")
          boto3.resource("dynamodb").Table("caps")
          client.get_item(TableName="pins", Key=key)
          sqlalchemy.Table("felt", metadata)
        gives: [store dynamodb database hats, store dynamodb database caps, store dynamodb database pins]
  - match: ["Celery(broker: $address)", kombu.Connection($address)]
    store: {address: $address}
examples:
  - code: |
      import psycopg, pymysql, redis, pika, nats
      psycopg.connect(host="db", port=5432, dbname="pens")
      options = {"host": "till", "db": "pens"}
      pymysql.connect(**options)
      create_engine("postgresql://orm/pens")
      MongoClient("mongodb://docs/pens")
      redis.Redis(host="cache")
      Elasticsearch(["http://search:9200"])
      pika.URLParameters("amqp://rabbit")
      Producer({"bootstrap.servers": "kafka:9092"})
      nats.connect("nats://bus")
      Celery("pens", broker="redis://jobs")
    gives:
      - store postgres db port 5432 database pens
      - store mysql till database pens
      - store postgresql://orm/pens
      - store mongodb mongodb://docs/pens
      - store redis cache
      - store elasticsearch http://search:9200
      - store rabbitmq amqp://rabbit
      - store kafka kafka:9092
      - store nats nats://bus
      - store redis://jobs
