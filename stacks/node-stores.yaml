format: 1
name: node-stores
summary: Connections that JavaScript opens to databases, caches and brokers, directly or through an ORM.
language: javascript
coverage: strong
why: Prisma's address, which is in its schema file, is known only by the variable's value.
rules:
  - match: Pool|Client($o?)
    imports: [pg, "@neondatabase/*"]
    store: {kind: postgres, address: &address $o.connectionString or $o.url or $o.uri or $o.socket.host or $o.host or $o, port: $o.port, database: $o.database}
  - match: '"postgres"($o)'
    store: {kind: postgres, address: *address, port: $o.port, database: $o.database}
  - match: createConnection|createPool($o)
    imports: [mysql, mysql2*, mariadb, promise-mysql]
    store: {kind: mysql, address: *address, port: $o.port, database: $o.database}
  - match:
      - mongoose|MongoClient|mongoClient.connect|createConnection($url)
      - MongoClient($url)
      - MongooseModule.forRoot($url)
    store: {kind: mongodb, address: $url}
  - match: "MongooseModule.forRootAsync(useFactory: $make)"
    store: {kind: mongodb, address: $make().uri}
  - match: ['Redis|IORedis($port, $host)', 'redis.createClient($port, $host)']
    where: {host: not object}
    store: {kind: redis, address: $host, port: $port}
  - match: ['Redis|IORedis|Valkey($o)', '"ioredis"($o)', 'redis.createClient($o)']
    store: {kind: redis, address: *address, port: $o.port or $o.socket.port}
  - match: createClient($o)
    imports: [redis, "@redis/client"]
    store: {kind: redis, address: *address, port: $o.port or $o.socket.port}
  - match: "Sequelize($database, $_, $_, $o)"
    store: {kind: $o.dialect, address: $o.host, port: $o.port, database: $database}
  - match: [Sequelize|DataSource($o), TypeOrmModule|SequelizeModule|MikroOrmModule.forRoot($o)]
    imports: [sequelize*, typeorm, "@nestjs/*"]
    store: {kind: $o.type or $o.dialect, address: *address, port: $o.port, database: $o.database}
  - match: "TypeOrmModule|SequelizeModule.forRootAsync(useFactory: $make)"
    store: {if: $make(), kind: $make().type or $make().dialect, address: $make().url or $make().host, port: $make().port, database: $make().database}
  - match: "BullModule.forRoot(connection|redis: $o)"
    store: {kind: redis, address: *address, port: $o.port}
  - match: "ClientsModule|NestFactory|ClientProxyFactory|app.register|create|createMicroservice|connectMicroservice(brokers|urls|servers: $url)"
    store: {address: $url}
  - match: "knex|Knex(connection: $o)"
    store: {address: *address, port: $o.port, database: $o.database}
  - match: "Client(node|nodes|host: $url)"
    imports: ["@elastic/elasticsearch", "@opensearch-project/*", elasticsearch]
    store: {kind: elasticsearch, address: $url}
  - match: ["Kafka(brokers: $url)", "KafkaClient(kafkaHost: $url)"]
    store: {kind: kafka, address: $url}
  - match: connect($o)
    imports: [amqplib*, amqp-connection-manager]
    store: {kind: rabbitmq, address: $o.hostname or $o, port: $o.port}
  - match: connect($o)
    imports: [nats, "@nats-io/*"]
    store: {kind: nats, address: $o.servers or $o.url or $o}
  - match:
      - "GetObjectCommand|PutObjectCommand|DeleteObjectCommand|ListObjectsV2Command|Upload(Bucket: $bucket)"
      - "$_.getObject|putObject|deleteObject|listObjectsV2|upload(Bucket: $bucket)"
    store: {kind: s3, database: $bucket}
  - match:
      - "GetCommand|PutCommand|UpdateCommand|QueryCommand|ScanCommand|GetItemCommand|PutItemCommand|UpdateItemCommand(TableName: $table)"
      - "$_.get|put|update|query|scan|getItem|putItem|updateItem(TableName: $table)"
    store: {kind: dynamodb, database: $table}
examples:
  - code: |
      const { Pool } = require('pg'), mysql = require('mysql2'), { createClient } = require('redis'), amqp = require('amqplib');
      new Pool({ host: process.env.DB_HOST, port: 5432, database: 'hats', password });
      mysql.createPool('mysql://db/hats');
      mongoose.connect('mongodb://docs/hats');
      new Redis(6380, 'locks');
      new Redis(process.env.REDIS_URL);
      createClient({ socket: { host: 'cache' } });
      new Kafka({ brokers: ['kafka:9092'] });
      amqp.connect('amqp://rabbit');
    gives:
      - store postgres ${DB_HOST} port 5432 database hats
      - store mysql mysql://db/hats
      - store mongodb mongodb://docs/hats
      - store redis locks port 6380
      - store redis ${REDIS_URL}
      - store redis cache
      - store kafka kafka:9092
      - store rabbitmq amqp://rabbit
  - code: |
      import { connect } from 'nats';
      import { DataSource } from 'typeorm';
      import { Client } from '@elastic/elasticsearch';
      import postgres from 'postgres';
      postgres('postgres://one/hats');
      new Sequelize('hats', user, password, { dialect: 'mysql', host: 'two' });
      new DataSource({ type: 'postgres', host: 'three' });
      TypeOrmModule.forRootAsync({ useFactory: () => ({ url: 'mysql://five' }) });
      MongooseModule.forRootAsync({ useFactory: () => ({ uri: 'mongodb://six' }) });
      BullModule.forRoot({ connection: { host: 'seven' } });
      app.connectMicroservice({ options: { urls: ['amqp://eight'] } });
      knex({ connection: 'postgres://four/hats' });
      new Client({ node: 'http://search:9200' });
      connect({ servers: 'bus:4222' });
    gives:
      - store postgres postgres://one/hats
      - store mysql two database hats
      - store postgres three
      - store mysql://five
      - store mongodb mongodb://six
      - store redis seven
      - store amqp://eight
      - store postgres://four/hats
      - store elasticsearch http://search:9200
      - store nats bus:4222
  - code: "s3.send(new GetObjectCommand({ Bucket: 'scans', Key })); documents.put({ TableName: 'hats', Item });"
    gives: [store s3 database scans, store dynamodb database hats, "publish? dynamodb hats"]
