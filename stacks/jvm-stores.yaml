format: 1
name: jvm-stores
summary: Connections that Java and Kotlin code opens to databases, caches and brokers.
language: [java, kotlin, groovy]
coverage: strong
why: Those that a framework opens from its settings are in jvm-settings.
rules:
  - match:
      - DriverManager.getConnection($url)
      - $_.setJdbcUrl($url)
      - $_.jdbcUrl = $url
      - "*ataSource|*ds.setUrl($url)"
      - DataSourceBuilder.create().url($url)
      - Database|Jdbi.connect|create(url=$url)
    store: {address: $url}
  - match:
      - MongoClients|MongoClient|KMongo.create|createClient($url)
      - MongoClientURI|ConnectionString($url)
    store: {kind: mongodb, address: $url}
  - match:
      - JedisPool($_, $host, $port)
      - Jedis|JedisPool|JedisPooled|RedisStandaloneConfiguration($host, $port?)
      - RedisClient|RedisURI.create($host, $port?)
    store: {kind: redis, address: $host, port: $port}
  - match:
      - "*actory.setHost|setUri($host)"
      - CachingConnectionFactory($host)
    imports: [com/rabbitmq*, org/springframework/amqp*]
    store: {kind: rabbitmq, address: $host}
  - match:
      - $_.put|setProperty($key, $servers)
      - put($key, $servers)
      - props|properties|config[$key] = $servers
    imports: [org/apache/kafka*]
    where: {key: named bootstrap*}
    store: {kind: kafka, address: $servers}
  - match: Nats.connect($url)
    store: {kind: nats, address: $url}
  - match:
      - ActiveMQConnectionFactory($_, $_, $url)
      - ActiveMQConnectionFactory($url)
      - $_.setBrokerURL($url)
    store: {kind: activemq, address: $url}
  - match:
      - GetObjectRequest|PutObjectRequest|DeleteObjectRequest|ListObjectsV2Request.builder().bucket($bucket)
      - GetObjectRequest|PutObjectRequest($bucket, $_)
      - AmazonS3|AmazonS3Client.getObject|putObject($bucket, $_)
    store: {kind: s3, database: $bucket}
examples:
  - code: |
      import com.rabbitmq.client.ConnectionFactory;
      import org.apache.kafka.clients.producer.ProducerConfig;
      class Stores {
          void open() {
              DriverManager.getConnection("jdbc:postgresql://db/pens", user, password);
              MongoClients.create("mongodb://docs/pens");
              new Jedis("cache", 6379);
              factory.setHost("rabbit");
              props.put(ProducerConfig.BOOTSTRAP_SERVERS_CONFIG, "kafka:9092");
              props.put(ProducerConfig.ACKS_CONFIG, "all");
              Nats.connect("nats://bus");
              new ActiveMQConnectionFactory("tcp://mq:61616");
          }
      }
    gives:
      - store jdbc:postgresql://db/pens
      - store mongodb mongodb://docs/pens
      - store redis cache port 6379
      - store rabbitmq rabbit
      - store kafka kafka:9092
      - store nats nats://bus
      - store activemq tcp://mq:61616
  - code: 'class Scans { void keep() { PutObjectRequest.builder().bucket("scans").key(name).build(); } }'
    gives: [store s3 database scans]
