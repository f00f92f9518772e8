format: 1
name: common-settings
summary: The settings of .NET, Rails and Symfony, the addresses that are only links, and how stores are known.
coverage: strong
why: Other keys count only where code reads them.
settings:
  - {role: store-port, key: [port, primary.port], in: [database.yml]}
  - {role: port, key: [PORT, HTTP_PORT, APP_PORT, ASPNETCORE_URLS, ASPNETCORE_HTTP_PORTS, "Kestrel.Endpoints.*.Url"]}
  - {role: port, key: [Service.Port], in: ["config*"]}
  - {role: port, key: [Urls], in: ["appsettings*"]}
  - {role: base-path, key: [ASPNETCORE_PATHBASE, RAILS_RELATIVE_URL_ROOT, UVICORN_ROOT_PATH]}
  - {role: store-address, key: ["ConnectionStrings.*"]}
  - {role: store-address, key: [url, primary.url, doctrine.dbal.url], in: [database.yml, doctrine.yaml]}
  - {role: store-host, key: [host, primary.host], in: [database.yml]}
  - {role: store-database, kind: mysql, key: [sql.use]}
  - {role: store-database, key: [database, primary.database], in: [database.yml]}
  - {role: store-address, kind: redis, key: [url], in: [cable.yml, redis.yml]}
  - {role: store-address, kind: mongodb, key: [clients.default.uri, clients.default.hosts], in: [mongoid.yml]}
  - {role: platform-url, kind: telemetry, key: ["OTEL_EXPORTER_*_ENDPOINT", JAEGER_ENDPOINT, JAEGER_AGENT_HOST]}
  - {role: link, key: ["cors.*", "*.cors.origins", "*.cors.origin", "*.allowed-origins", "*.allowed-origin", "*.allow-origins", "*.allowed-origin-patterns", "*.trusted-origins", "*.allowed-hosts", "*.redirect-uri", "*.redirect-uris", "*.redirect-url", "*.redirect-urls", "*.return-url", "*.success-url", "*.cancel-url", "*.docs-url", "*.help-url", "*.terms-url", "*.privacy-url", NEXTAUTH_URL]}

  - {kind: postgres, scheme: [postgres, postgresql, pgsql, postgis], image: [postgres, postgresql, postgis, pgvector, "timescaledb*"]}
  - {kind: mysql, scheme: [mysql, mysql2, mariadb], image: [mysql, mysql-server, mariadb, percona, percona-server]}
  - {kind: sqlserver, scheme: [sqlserver, mssql], image: [mssql/server, "mssql-server*", azure-sql-edge]}
  - {kind: oracle, scheme: [oracle], image: ["oracle-xe*", oracle-free]}
  - {kind: db2, scheme: [db2, as400], image: [db2]}
  - {kind: mongodb, scheme: [mongodb], image: [mongo, mongodb, mongodb-community-server]}
  - {kind: redis, scheme: [redis, rediss, valkey], image: [redis, redis-stack, redis-stack-server, valkey, keydb]}
  - {kind: memcached, scheme: [memcached], image: [memcached]}
  - {kind: elasticsearch, image: [elasticsearch, elasticsearch-oss, opensearch]}
  - {kind: cassandra, scheme: [cassandra], image: [cassandra, scylla]}
  - {kind: neo4j, scheme: [neo4j, bolt], image: [neo4j]}
  - {kind: clickhouse, scheme: [clickhouse], image: [clickhouse-server]}
  - {kind: kafka, scheme: [kafka], image: [kafka, cp-kafka, cp-server, kafka-native, redpanda]}
  - {kind: rabbitmq, scheme: [amqp, amqps, rabbitmq], image: [rabbitmq]}
  - {kind: activemq, image: ["activemq*"]}
  - {kind: nats, scheme: [nats], image: [nats, nats-streaming]}
  - {kind: mqtt, scheme: [mqtt, mqtts], image: [eclipse-mosquitto, emqx]}
  - {kind: s3, scheme: [s3], image: [minio]}
  - {kind: dynamodb, image: [dynamodb-local]}
