format: 1
name: jvm-routers
summary: The routes of Vert.x, Javalin, Spark, Helidon SE, Armeria and Camel's REST DSL.
language: [java, kotlin]
coverage: partial
why: Vert.x's event bus and service discovery are not followed.
rules:
  - match:
      - Router.router($_)
      - as Router
    imports: &vertx [io/vertx*]
    value: router()
  - match:
      - $router.mountSubRouter($prefix, $child)
      - $router.route($prefix).subRouter($child)
    mount: {router: $router, prefix: 'edit($prefix, "\*$", "")', child: $child}
  - match:
      - $router.$verb:get|post|put|patch|delete($path).handler|blockingHandler|respond($run)
      - $router.$verb:get|post|put|patch|delete($path).$_($first).handler|blockingHandler|respond($run)
      - $router.$verb:get|post|put|patch|delete($path)
      - $router.route($verb, $path).handler|blockingHandler|respond($run)
      - $router.route($verb, $path)
    imports: *vertx
    where: {router: named *router*}
    route: {router: $router, path: $path, method: $verb, run: [$first, $run]}
  - match: ["RouterBuilder|OpenAPI3RouterFactory.create($_, $file)", "OpenAPIContract.from($_, $file)"]
    imports: *vertx
    serves: {file: $file}
    examples:
      - code: |
          import io.vertx.ext.web.openapi.RouterBuilder;
          class Pens { void start() { RouterBuilder.create(vertx, "api/pens.yaml"); } }
        gives: [serves api/pens.yaml]

  - match: $app.$verb:get|post|put|patch|delete($path, $run)
    imports: &light [io/javalin*, spark/*, io/helidon/webserver*]
    where: {app: named app|javalin|*server|spark|http|rules|routing|routes|builder|create|start|get|post|put|patch|delete, path: path}
    route: {path: $path, method: $verb, run: $run}
  - match: $verb:get|post|put|patch|delete($path, $run)
    imports: *light
    route: {path: $path, method: $verb, run: $run}
  - match: $verb:get|post|put|patch|delete($run)
    imports: [io/javalin/apibuilder*]
    route: {method: $verb, run: $run}
  - match:
      - Spark|ApiBuilder.path($prefix, $routes)
      - path($prefix, $routes)
    imports: *light
    mount: {prefix: $prefix, child: $routes}
  - match: $_.register($prefix, $service)
    imports: [io/helidon/webserver*]
    where: {prefix: path}
    mount: {prefix: $prefix, child: $service}
    examples:
      - files:
          Main.java: |
            import io.helidon.webserver.Routing;
            class Main { Routing routing() { Pens pens = new Pens(); return Routing.builder().register("/pens", pens).build(); } }
          Pens.java: |
            import io.helidon.webserver.Routing;
            class Pens implements Service { public void update(Routing.Rules rules) { rules.get("/{id}", this::one); } }
        gives: ["route GET /pens/{id}"]
  - match:
      - port($port)
      - $_.createHttpServer().requestHandler($_).listen($port)
      - Javalin.create(...).start($port)
    imports: [io/javalin*, spark/*, io/vertx*]
    listen: {address: $port}

  - match: "@PathPrefix($prefix)"
    imports: &armeria [com/linecorp/armeria/server*]
    mount: {prefix: $prefix}
  - match: "@$verb:Get|Post|Put|Patch|Delete()"
    imports: *armeria
    with: "@Path($path)"
    route: {method: $verb, path: $path}
  - match: "@$verb:Get|Post|Put|Patch|Delete($path?)"
    imports: *armeria
    route: {method: $verb, path: $path}
  - match: $_.annotatedService($prefix, $service)
    imports: *armeria
    where: {prefix: path}
    mount: {router: $self, prefix: $prefix, child: $service}

  - match: rest($prefix?)
    imports: &camel [org/apache/camel*]
    value: 'handle(under: $prefix or "/")'
  - match: $rest.$verb:get|post|put|patch|delete($path?)
    imports: *camel
    route: {if: $rest.under, method: $verb, path: 'join($rest.under, $path)', run: $self}
  - match: $_.contextPath($path)
    imports: *camel
    prefix: {path: $path}
examples:
  - code: |
      import io.vertx.ext.web.Router;
      class Pens {
          void start() {
              Router router = Router.router(vertx), inner = Router.router(vertx);
              Router penRouter = Router.router(vertx);
              penRouter.get("/:id").handler(this::one);
              router.route("/pens/*").subRouter(penRouter);
          }
      }
    gives: ["route GET /pens/{id}"]
  - code: |
      import static io.javalin.apibuilder.ApiBuilder.*;
      class Pens {
          void start(Javalin app) {
              Javalin.create().start(7070);
              app.get("/health", ctx -> seen.put("/health", ctx));
              app.routes(() -> path("pens", () -> { get(Pens::all); post("{id}", Pens::add); }));
          }
      }
    gives: [listen 7070, route GET /health, route GET /pens, "route POST /pens/{id}"]
  - code: |
      import com.linecorp.armeria.server.annotation.*;
      @PathPrefix("/pens") class Pens { @Get("/{id}") String one() {} @Post @Path("/all") String add() {} }
      class Main { void start() { builder.annotatedService("/v1", new Pens()); } }
    gives: ["route GET /v1/pens/{id}", route POST /v1/pens/all]
  - code: |
      import org.apache.camel.builder.RouteBuilder;
      class Pens extends RouteBuilder {
          public void configure() {
              restConfiguration().component("servlet").contextPath("/api");
              rest("/pens").get("/{id}").to("direct:one").post().type(Pen.class).to("direct:add");
              rest().put("/inks").to("direct:mix");
              seen.get("pens");
          }
      }
    gives: ["route GET /api/pens/{id}", route POST /api/pens, route PUT /api/inks]
