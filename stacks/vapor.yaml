format: 1
name: vapor
summary: Vapor's routes, client and stores.
language: swift
coverage: partial
why: Groups and collections are followed; a route of more than four parts is cut short, and one whose parts are computed is missed.
rules:
  - match: as RoutesBuilder|Application
    imports: &vapor [Vapor]
    value: router()
  - match: $client.$verb:get|post|put|patch|delete($url)
    imports: *vapor
    where: {client: named client}
    call: {url: $url, method: $verb}
  - match: $router.grouped($first, $rest...)
    where: {first: text}
    named: &routers [app]
    value: router()
    mount: {router: $router, child: $value, prefix: "join($first, $rest...)"}
  - match: $router.group($prefix, $block)
    imports: *vapor
    where: {prefix: text, block: function}
    named: *routers
    mount: {router: $router, child: $block, prefix: $prefix}
  - match: "$router.register(collection: $collection)"
    named: *routers
    mount: {router: $router, child: $collection}

  # The handler follows the path's parts, so the longest run of them is tried first.
  - match: $router.$verb:get|post|put|patch|delete($a, $b, $c, $d, use=$run?)
    imports: *vapor
    where: {d: not function}
    route: {router: $router, method: $verb, path: "join($a, $b, $c, $d)", run: $run}
  - match: $router.$verb:get|post|put|patch|delete($a, $b, $c, use=$run?)
    imports: *vapor
    where: {c: not function}
    route: {router: $router, method: $verb, path: "join($a, $b, $c)", run: $run}
  - match: $router.$verb:get|post|put|patch|delete($a, $b, use=$run?)
    imports: *vapor
    where: {b: not function}
    route: {router: $router, method: $verb, path: "join($a, $b)", run: $run}
  - match: $router.$verb:get|post|put|patch|delete($a, use=$run?)
    imports: *vapor
    where: {a: not function, router: not named parameters|environment|query|content|client}
    route: {router: $router, method: $verb, path: $a, run: $run}
  - match: $router.$verb:get|post|put|patch|delete($handler)
    imports: *vapor
    where: {handler: function}
    route: {router: $router, method: $verb, run: $handler}
  - match: "$router.$verb:get|post|put|patch|delete(use: $run)"
    imports: *vapor
    route: {router: $router, method: $verb, run: $run}

  - match:
      - "SQLPostgresConfiguration|PostgresConfiguration(hostname|url: $address, database: $database?)"
      - "postgres(hostname|url: $address, database: $database?)"
    store: {kind: postgres, address: $address, database: $database}
  - match: "RedisConfiguration(hostname|url: $address)"
    store: {kind: redis, address: $address}
examples:
  - code: |
      import Vapor
      struct Trips: RouteCollection {
          func boot(routes: RoutesBuilder) throws {
              let trips = routes.grouped("trips")
              trips.get(use: index)
              trips.put(":id", "stops", ":stop", "seen", use: mark)
              trips.get(":id", "stops", ":stop", use: stop)
              trips.group(":id") { routes in routes.delete("driver") { req in req.parameters.get("id") } }
          }
      }
      func routes(_ app: Application) throws {
          app.get { req in "up" }
          app.get(Page.about.parts) { req in "" }
          app.post("v1", "quotes") { req in try await req.client.get("http://tax/rates") }
          try app.grouped("api", "v2").register(collection: Trips())
          app.databases.use(.postgres(hostname: "db", database: "trips"), as: .psql)
          app.redis.configuration = try RedisConfiguration(hostname: "cache")
      }
    gives:
      - route GET /api/v2/trips
      - route PUT /api/v2/trips/{id}/stops/{stop}/seen
      - route GET /api/v2/trips/{id}/stops/{stop}
      - route DELETE /api/v2/trips/{id}/driver
      - route GET /
      - route POST /v1/quotes
      - call GET http://tax/rates
      - store postgres db database trips
      - store redis cache
