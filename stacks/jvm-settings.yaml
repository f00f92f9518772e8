format: 1
name: jvm-settings
summary: The settings that Spring, Quarkus, Micronaut, Dropwizard and Ktor act on unasked.
coverage: strong
why: A data source built by hand counts only where code reads its keys.
settings:
  - {role: app-name, key: [spring.application.name, quarkus.application.name, micronaut.application.name, eureka.instance.appname, spring.cloud.consul.discovery.service-name, spring.cloud.nacos.discovery.service]}
  - {role: port, key: [server.port, quarkus.http.port, micronaut.server.port, server.applicationConnectors.port, server.connector.port, ktor.deployment.port, grpc.server.port, spring.grpc.server.port]}
  - {role: base-path, key: [server.servlet.context-path, server.context-path, spring.webflux.base-path, spring.mvc.servlet.path, spring.jersey.application-path, quarkus.http.root-path, quarkus.rest.path, quarkus.resteasy.path, quarkus.resteasy-reactive.path, micronaut.server.context-path, server.rootPath, server.applicationContextPath, ktor.deployment.rootPath, play.http.context, servlet.url-pattern]}

  - {role: store-address, key: [spring.datasource.url, spring.datasource.jdbc-url, "spring.datasource.*.url", "spring.datasource.*.jdbc-url", spring.r2dbc.url, quarkus.datasource.jdbc.url, quarkus.datasource.reactive.url, "quarkus.datasource.*.jdbc.url"]}
  - {role: store-address, key: [database.url, "datasources.*.url", "db.*.url"], in: ["*.yml", "*.yaml", "*.conf", "*.properties"]}
  - {role: store-address, kind: mongodb, key: [spring.data.mongodb.uri, spring.mongodb.uri, quarkus.mongodb.connection-string]}
  - {role: store-address, kind: mongodb, key: [mongodb.uri], in: ["application*"]}
  - {role: store-host, kind: mongodb, key: [spring.data.mongodb.host, spring.mongodb.host]}
  - {role: store-port, kind: mongodb, key: [spring.data.mongodb.port, spring.mongodb.port]}
  - {role: store-database, kind: mongodb, key: [spring.data.mongodb.database, spring.mongodb.database, quarkus.mongodb.database]}
  - {role: store-address, kind: redis, key: [spring.redis.url, spring.data.redis.url, spring.redis.cluster.nodes, spring.data.redis.cluster.nodes, quarkus.redis.hosts]}
  - {role: store-address, kind: redis, key: [redis.uri], in: ["application*"]}
  - {role: store-host, kind: redis, key: [spring.redis.host, spring.data.redis.host]}
  - {role: store-port, kind: redis, key: [spring.redis.port, spring.data.redis.port]}
  - {role: store-address, kind: rabbitmq, key: [spring.rabbitmq.addresses]}
  - {role: store-host, kind: rabbitmq, key: [spring.rabbitmq.host]}
  - {role: store-port, kind: rabbitmq, key: [spring.rabbitmq.port]}
  - {role: store-address, kind: kafka, key: [spring.kafka.bootstrap-servers, "spring.kafka.*.bootstrap-servers", spring.cloud.stream.kafka.binder.brokers, spring.cloud.stream.kafka.streams.binder.brokers]}
  - {role: store-address, kind: kafka, key: [kafka.bootstrap.servers], in: ["application*"]}
  - {role: store-address, kind: activemq, key: [spring.activemq.broker-url, spring.artemis.broker-url]}
  - {role: store-address, kind: elasticsearch, key: [spring.elasticsearch.uris, spring.elasticsearch.rest.uris, quarkus.elasticsearch.hosts]}
  - {role: store-address, kind: elasticsearch, key: [opensearch.uris]}
  - {role: store-address, kind: cassandra, key: [spring.cassandra.contact-points, spring.data.cassandra.contact-points]}
  - {role: store-address, kind: neo4j, key: [spring.neo4j.uri, spring.data.neo4j.uri]}

  - {role: subscribes, key: ["spring.cloud.stream.bindings.*-in-0.destination", "spring.cloud.stream.bindings.*-in-1.destination", "spring.cloud.stream.bindings.*input.destination", "spring.cloud.stream.bindings.*-in.destination", "spring.cloud.stream.bindings.input*.destination"]}
  - {role: publishes, key: ["spring.cloud.stream.bindings.*-out-0.destination", "spring.cloud.stream.bindings.*-out-1.destination", "spring.cloud.stream.bindings.*output.destination", "spring.cloud.stream.bindings.*-out.destination", "spring.cloud.stream.bindings.output*.destination"]}
  - {role: publishes, kind: kafka, key: [spring.kafka.template.default-topic]}
  - {role: subscribes, key: ["mp.messaging.incoming.*.topic", "mp.messaging.incoming.*.topics", "mp.messaging.incoming.*.address", "mp.messaging.incoming.*.exchange.name"]}
  - {role: publishes, key: ["mp.messaging.outgoing.*.topic", "mp.messaging.outgoing.*.address", "mp.messaging.outgoing.*.exchange.name"]}
  - {role: subscribes, key: ["mp.messaging.incoming.*.connector"], implied: true}
  - {role: publishes, key: ["mp.messaging.outgoing.*.connector"], implied: true}

  - {role: client-url, key: ["spring.cloud.openfeign.client.config.*.url", "feign.client.config.*.url", "*.ribbon.listOfServers", "spring.cloud.discovery.client.simple.instances.*.uri", "spring.http.serviceclient.*.base-url", "grpc.client.*.address", "spring.grpc.client.channels.*.address", "quarkus.rest-client.*.url", "quarkus.rest-client.*.uri", "*/mp-rest/url", "*/mp-rest/uri", "quarkus.grpc.clients.*.host", "quarkus.stork.*.service-discovery.address-list", "micronaut.http.services.*.url", "micronaut.http.services.*.urls"]}

  - {role: platform-url, kind: config, key: [spring.cloud.config.uri, spring.config.import, spring.cloud.config.discovery.service-id, spring.cloud.nacos.config.server-addr]}
  - {role: platform-url, kind: discovery, key: [eureka.client.service-url.defaultZone, spring.cloud.consul.host, spring.cloud.nacos.discovery.server-addr]}
  - {role: platform-url, kind: admin, key: [spring.boot.admin.client.url, spring.boot.admin.url]}
  - {role: platform-url, kind: telemetry, key: [spring.zipkin.base-url, "management.*.endpoint", "quarkus.otel.*.endpoint"]}
  - {role: platform-url, kind: identity, key: ["spring.security.oauth2.*.issuer-uri", "spring.security.oauth2.*.jwk-set-uri", "spring.security.oauth2.*.token-uri", "spring.security.oauth2.*.introspection-uri", "security.oauth2.*.user-info-uri", "security.oauth2.*.access-token-uri", quarkus.oidc.auth-server-url]}

  - {role: ignore, key: ["logging.*", "management.*", "spring.jpa.*", "spring.jackson.*", "spring.thymeleaf.*", "resilience4j.*", "hystrix.*", "quarkus.log.*", "org.gradle.*"]}
