format: 1
name: ktor
summary: Ktor's routing and its client.
language: kotlin
coverage: partial
why: Routes and requests typed by @Resource classes are missed.
rules:
  - match: "embeddedServer($_, port=$port)"
    main: true
    listen: {address: $port}
  - match: route($path, $routes)
    imports: &server [io/ktor/server*, io/ktor/routing*]
    where: {routes: function}
    mount: {prefix: $path, child: $routes}
  - match: routing|authenticate($routes)
    imports: *server
    where: {routes: function}
    mount: {prefix: '""', child: $routes}
  - match: $verb:get|post|put|patch|delete|head|webSocket|sse($path, $handler)
    imports: *server
    where: {handler: function}
    route: {path: $path, method: $verb}
  - match: $verb:get|post|put|patch|delete|head($handler)
    imports: *server
    where: {handler: function}
    route: {method: $verb}

  - match: "defaultRequest(url: $url)"
    base: {for: ktor, url: $url}
  - match:
      - HttpClient(...)
      - as HttpClient
    imports: &client [io/ktor/client*]
    value: 'http(name: "ktor", resolves: yes)'
  - match: "$client.$verb:get|post|put|patch|delete|head|request|submitForm|webSocket(urlString|url|path=$url, method: $method?)"
    imports: *client
    where: {client: named *client*|*http*|*ktor*}
    call: {client: $client, url: $url, method: $method or $verb}
examples:
  - code: |
      import io.ktor.server.routing.*
      import io.ktor.client.request.*
      val client = HttpClient(CIO) { defaultRequest { url("http://inks/v1/") } }
      fun main() { embeddedServer(Netty, port = 8081) { routing { route("/api") { pens() } } } }
      fun Route.pens() {
          route("pens") {
              get { client.get("colours") { parameter("max", 3) } }
              post("{id}") { client.put { url("http://nibs/cut") } }
          }
      }
    gives: [listen 8081, route GET /api/pens, "route POST /api/pens/{id}", call GET http://inks/v1/colours, call PUT http://nibs/cut]
