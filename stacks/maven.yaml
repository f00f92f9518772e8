format: 1
name: maven
summary: What pom.xml, Gradle builds and version catalogs say about a project.
coverage: strong
why: A parent POM's dependencies are inherited within a repo; its properties and plugins, and what a convention plugin adds, are not.
detect:
  - {ecosystem: maven, stack: java}
  - {ecosystem: maven, mark: ["plugin:com.android.application", "plugin:libs.*android*.app", "plugin:libs.*android*application", "field:applicationId"], stack: android-kotlin, ship: client}
  - {ecosystem: maven, mark: ["plugin:com.android.library", "plugin:libs.*android*.lib", "plugin:libs.*android*library"], stack: android-kotlin, library: true}
  - {ecosystem: maven, mark: ["plugin:org.openjfx.javafxplugin", "plugin:javafx-maven-plugin"], ship: client}
  - {ecosystem: maven, mark: ["plugin:org.springframework.boot", "plugin:spring-boot-maven-plugin", "plugin:libs.*spring*boot", "plugin:*quarkus*", "plugin:*micronaut*application", "plugin:micronaut-maven-plugin", "plugin:io.ktor.plugin", "plugin:application", "plugin:war", "packaging:war", "plugin:*jib*", "field:mainClass"], unless: ["packaging:pom", "plugin:java-library"], runnable: true}
  # A test runner that the main code needs.
  - {ecosystem: maven, dependency: ["io.cucumber:*", "net.serenity-bdd:*", "*:karate-*", "io.gatling*"], unless: ["*:spring-boot-starter-web*", "*:spring-boot-starter-data-*", "io.quarkus:*", "io.dropwizard:*", "io.micronaut*", "packaging:pom", "packaging:war"], test: true}
  - {ecosystem: maven, mark: ["plugin:java-library", "plugin:maven-publish"], library: true}
  - {ecosystem: maven, dependency: ["*:spring-boot-starter-web", "*:spring-boot-starter-webmvc", "*:spring-boot-starter-webflux", "*:spring-boot-starter-jersey", "*:spring-boot-starter-data-rest", "*:spring-webmvc", "libs.spring*.web", "libs.spring*.webflux"], server: true, port: 8080}
  - {ecosystem: maven, dependency: ["*:spring-cloud-starter-gateway*", "*:spring-cloud-starter-*zuul"], port: 8080}
  - {ecosystem: maven, dependency: ["io.dropwizard:dropwizard-core", "io.quarkus:quarkus-rest", "io.quarkus:quarkus-rest-jackson", "io.quarkus:quarkus-resteasy*", "*:micronaut-http-server*", "io.ktor:ktor-server-*", "libs.ktor.server*", "io.javalin:javalin", "com.sparkjava:spark-core", "io.vertx:vertx-web", "io.helidon*"], server: true, port: 8080}
  - {ecosystem: maven, dependency: ["org.http4k:http4k-server-*", "com.linecorp.armeria:armeria-spring-boot*starter", "io.jooby:jooby*", "io.ratpack:ratpack-core", "*:camel-platform-http*", "*:camel-servlet*", "*:camel-quarkus-rest", "org.apache.struts:struts2-core", "org.grails:grails-web-boot", "*:akka-http_*", "*:pekko-http_*", "*:http4s-*server_*", "org.scalatra:scalatra_*"], server: true}
  - {ecosystem: maven, dependency: ["*:spring-boot-starter-graphql", "com.netflix.graphql.dgs:*starter", "com.graphql-java*", "*:quarkus-smallrye-graphql", "*:graphql-kotlin-*server"], graphql: true}
  - {ecosystem: maven, dependency: ["*:postgresql", "*:r2dbc-postgresql", "*:quarkus-jdbc-postgresql", "libs.postgres*"], store: postgres}
  - {ecosystem: maven, dependency: ["*:mysql-connector-*", "*:mariadb-java-client", "*:quarkus-jdbc-mysql"], store: mysql}
  - {ecosystem: maven, dependency: ["*:mssql-jdbc"], store: sqlserver}
  - {ecosystem: maven, dependency: ["*:ojdbc*"], store: oracle}
  - {ecosystem: maven, dependency: ["com.ibm.db2:*", "*:jt400"], store: db2}
  - {ecosystem: maven, dependency: ["*mongodb*"], store: mongodb}
  - {ecosystem: maven, dependency: ["*-data-redis*", "*:jedis", "*:lettuce-core", "org.redisson:*"], store: redis}
  - {ecosystem: maven, dependency: ["*elasticsearch*"], store: elasticsearch}
  - {ecosystem: maven, dependency: ["*cassandra*"], store: cassandra}
  - {ecosystem: maven, dependency: ["*kafka*"], store: kafka}
  - {ecosystem: maven, dependency: ["*-amqp", "*rabbit*"], store: rabbitmq}
  - {ecosystem: maven, dependency: ["*activemq*", "*artemis*"], store: activemq}
  - {ecosystem: maven, dependency: ["io.nats:*"], store: nats}
