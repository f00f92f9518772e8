format: 1
name: spring-functional
summary: Spring's router functions, and Spring Cloud Gateway routes written in code.
language: [java, kotlin]
coverage: partial
why: Of a gateway's filters, only stripPrefix, prefixPath and rewritePath are followed.
rules:
  # In the servlet gateway a route function forwards, so it is no route of the gateway's own.
  - match: $_.route|GET|POST|PUT|PATCH|DELETE($test, $handler)
    imports: &servlet [org/springframework/cloud/gateway/server/mvc*]
    where: {handler: named http|https}
    value: 'handle(prefix: edit($test, "/?\*+$", ""))'
    route: {path: unknown()}
    proxy: {prefix: $value.prefix, upstream: $handler}
  - match:
      - HandlerFunctions.http|https($url?)
      - http|https($url?)
    imports: *servlet
    value: $url or unknown()
  - match:
      - $route.before($_.uri($url))
      - $route.before(uri($url))
    proxy: {prefix: $route.prefix, upstream: $url}
  - match:
      - $route.filter($_.lb($service))
      - $route.filter(lb($service))
    proxy: {prefix: $route.prefix, upstream: discover($service)}

  - match: $verb:GET|POST|PUT|PATCH|DELETE($path, $handler, $rest...)
    imports: &functions [org/springframework/web/reactive/function/server*, org/springframework/web/servlet/function*]
    route: {path: $path, method: $verb, run: '[$handler, $rest...]'}
  - match:
      - RequestPredicates.$verb:GET|POST|PUT|PATCH|DELETE|path($path)
      - $verb:GET|POST|PUT|PATCH|DELETE|path($path)
    imports: *functions
    value: 'handle(url: $path, method: $verb)'
  - match:
      - RouterFunctions.route($test, $handler, $rest...)
      - route($test, $handler, $rest...)
    imports: *functions
    value: router()
    route: {router: $value, path: $test, method: $test.method, run: '[$handler, $rest...]'}
  - match: $routes.andRoute($test, $handler, $rest...)
    value: $routes
    route: {router: $routes, path: $test, method: $test.method, run: '[$handler, $rest...]'}
  - match: $_.$verb:GET|POST|PUT|PATCH|DELETE($path, $handler, $rest...)
    imports: *functions
    where: {path: not named accept|contentType}
    route: {path: $path, method: $verb, run: '[$handler, $rest...]'}
  - match: $_.$verb:GET|POST|PUT|PATCH|DELETE($handler, $rest...)
    imports: *functions
    route: {method: $verb, run: '[$handler, $rest...]'}
  - match:
      - $_.path|nest|andNest($prefix, $routes)
      - nest($prefix, $routes)
      - $prefix.nest($routes)
    imports: *functions
    where: {prefix: not named accept|contentType}
    mount: {prefix: $prefix, child: $routes}

  - match: $spec.path($path)
    imports: &gateway [org/springframework/cloud/gateway/route*]
    value: 'handle(prefix: edit($path, "/?\*+$", ""), becomes: edit($path, "/?\*+$", ""))'
  - match: $spec.filters($change)
    imports: *gateway
    value: $change($spec) or $spec
  - match: $spec.stripPrefix("2")
    value: 'with($spec, becomes: edit($spec.becomes, "^(/[^/]*){1,2}", ""))'
  - match: $spec.stripPrefix($_)
    value: 'with($spec, becomes: edit($spec.becomes, "^/[^/]*", ""))'
  - match: $spec.prefixPath($path)
    value: 'with($spec, becomes: join($path, $spec.becomes))'
  - match: $spec.rewritePath($from, $to)
    value: 'with($spec, prefix: edit($from, "^\^|/?\(.*", ""), becomes: edit($to, "/?\$.*", ""))'
  - match: $spec.uri($upstream)
    imports: *gateway
    where: {spec: not named get|post|put|patch|delete|mutate}
    proxy: {prefix: $spec.prefix, upstream: expand($upstream), replacement: $spec.becomes}
  - match: "route(path: $path, uri: $upstream)"
    imports: *gateway
    proxy: {prefix: 'edit($path, "/?\*+$", "")', upstream: $upstream}
examples:
  - code: |
      import org.springframework.cloud.gateway.server.mvc.handler.HandlerFunctions;
      import org.springframework.web.servlet.function.RouterFunction;
      class Routes {
          Object pens() { return route("a").route(RequestPredicates.path("/pens"), HandlerFunctions.http("http://pens")).build(); }
          Object inks() { return route("b").GET("/inks/**", http()).before(uri("http://inks")).build(); }
          Object nibs() { return route("c").route(path("/nibs/**"), http()).filter(lb("nibs")).build(); }
      }
    gives: [proxy /pens to http://pens, proxy /inks to http://inks, "proxy /nibs to ${service:nibs}"]
  - code: |
      import org.springframework.web.reactive.function.server.RouterFunctions;
      class Routes {
          Object old() { return nest(path("/v1"), route(GET("/pens").and(accept(JSON)), h::all).andRoute(POST("/inks"), h::mix)); }
          Object built() { return route().path("/v2", b -> b.GET("/pens", h::all).POST(h::add)).build(); }
      }
    gives: [route GET /v1/pens, route POST /v1/inks, route GET /v2/pens, route POST /v2]
  - file: Routes.kt
    code: |
      import org.springframework.web.reactive.function.server.coRouter
      import org.springframework.cloud.gateway.route.builder.routes
      fun own() = coRouter { "/v3".nest { GET("/pens", h::all) } }
      fun others() = builder.routes { route { path("/inks/**"); uri("http://inks") } }
    gives: [route GET /v3/pens, proxy /inks to http://inks]
  - code: |
      import org.springframework.cloud.gateway.route.RouteLocator;
      class Gateway {
          RouteLocator routes(RouteLocatorBuilder all) {
              return all.routes()
                  .route(r -> r.path("/api/pens/**").filters(f -> f.stripPrefix(1).prefixPath("/v1")).uri("lb://pens"))
                  .route(r -> r.path("/api/inks/**").filters(f -> f.stripPrefix(2)).uri("lb://inks"))
                  .route(r -> r.path("/old/**").filters(f -> f.rewritePath("/old/(?<rest>.*)", "/new/${rest}")).uri("http://nibs"))
                  .build();
          }
      }
    gives: [proxy /api/pens to lb://pens as /v1/pens, proxy /api/inks to lb://inks as /, proxy /old to http://nibs as /new]
