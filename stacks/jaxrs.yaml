format: 1
name: jaxrs
summary: JAX-RS resources and clients, as in Dropwizard, Quarkus and Jersey; MicroProfile REST clients; servlets.
language: [java, kotlin, groovy]
coverage: strong
why: A prefix is missed where web.xml maps several servlets, and so is a sub-resource that is returned as an interface.
rules:
  - match: "@ApplicationPath($path)"
    prefix: {path: $path}
  - match: $_.jersey().setUrlPattern($path)
    prefix: {path: 'edit($path, "\*$", "")'}
  - match:
      - $_.addServlet(ServletHolder(ServletContainer(...)), $path)
      - $_.addServlet($servlet:ServletContainer.class, $path)
    imports: [org/glassfish/jersey*]
    prefix: {path: 'edit($path, "\*$", "")'}
  - match: "@QuarkusMain"
    main: true
  - match: "@Path(value=$path)"
    on: type
    mount: {prefix: $path}
  - match: "@$verb:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS()"
    with: "@Path(value=$path)"
    route: {path: $path, method: $verb}
  - match: "@$verb:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS()"
    imports: &jaxrs [javax/ws/rs*, jakarta/ws/rs*]
    route: {method: $verb}
  - match: "@Path(value=$path)"
    on: function
    without: "@GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS"
    mount: {prefix: $path, child: lookup($type), router: $owner}
  - match: "@WebServlet(value|urlPatterns=$path)"
    route: {path: $path, controller: $self, members: &served [doGet, doPost, doPut, doPatch, doDelete]}
  - match:
      - $_.addServlet(ServletHolder($servlet), $path)
      - $_.addServlet($servlet.class, $path)
      - ServletRegistrationBean($servlet, $path)
    where: {path: path, servlet: not named default*|dispatcher*|*container*|cxf*|camel*}
    route: {if: $servlet.doGet or $servlet.doPost or $servlet.doPut or $servlet.doDelete, path: $path, controller: $servlet, members: *served}
    examples:
      - code: |
          class Pens extends HttpServlet { protected void doPut(HttpServletRequest asked, HttpServletResponse reply) {} }
          @WebServlet("/inks") class Inks extends HttpServlet { protected void doPost(HttpServletRequest asked, HttpServletResponse reply) {} }
          class Main { void start() { context.addServlet(new ServletHolder(new Pens()), "/pens"); context.addServlet(Pens.class, "/caps"); } }
        gives: [route PUT /pens, route PUT /caps, route POST /inks]
  - match: "@ServerEndpoint|WebSocket|ServerWebSocket(value|path=$path)"
    route: {path: $path, method: GET}

  - match: "@RegisterRestClient(configKey: $key?, baseUri: $url?)"
    base: {for: $class, url: discover($key) or $url or discover($class), outgoing: true}
  - match: RestClientBuilder|QuarkusRestClientBuilder.newBuilder()
    value: handle()
  - match: $builder.baseUri($url)
    value: 'http(url: $url)'
  - match: $builder.build|proxy($api)
    imports: [org/eclipse/microprofile/rest/client*, io/quarkus/rest/client*, org/jboss/resteasy/client*]
    where: {api: named class|java}
    base: {for: type_name($api), url: $builder, outgoing: true}

  - match: $client.target($url)
    imports: *jaxrs
    value: 'http(url: $url)'
  - match: as WebTarget|WebResource
    value: http()
  - match: $client.resource($url)
    imports: [com/sun/jersey*]
    value: 'http(url: $url)'
  - match:
      - $request.$verb:get|post|put|delete|head|buildGet|buildPost|buildPut|buildDelete(...)
      - $request.method($verb)
    imports: [javax/ws/rs*, jakarta/ws/rs*, com/sun/jersey*]
    where: {request: named request|accept*|header*|cookie|property|async|rx|type|wrap|*builder|*invo*|*request}
    call: {client: $request, method: $verb}
  - match: $target.request(...).$verb:get|post|put|delete(...)
    imports: *jaxrs
    call: {client: $target, method: $verb}
examples:
  - code: |
      import jakarta.ws.rs.*;
      @QuarkusMain @ApplicationPath("/api") class App {}
      @Path("/loans") class Loans {
          @GET List<Loan> all() {}
          @Path("{id: \\d+}") @PUT void renew(@PathParam("id") long id) {}
          @Path("{id}/fines") Fines fines() { return new Fines(); }
      }
      class Fines { @POST void pay() {} }
    gives: [route GET /api/loans, "route PUT /api/loans/{id}", "route POST /api/loans/{id}/fines"]
  - code: |
      import org.glassfish.jersey.servlet.ServletContainer;
      class Web {
          void start() {
              context.addServlet(new ServletHolder(new Console()), "/console/*");
              context.addServlet(new ServletHolder(new ServletContainer(resources)), "/api/*");
          }
      }
      class Loans { @GET @Path("loans") List<Loan> all() {} }
    gives: [route GET /api/loans]
  - code: |
      import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
      import com.sun.jersey.api.client.Client;
      import javax.ws.rs.GET;
      @Path("/titles") @RegisterRestClient(configKey = "catalog") interface Titles { @GET Title any(); }
      interface Shelves { @GET @Path("/shelves") Shelf free(); }
      @WebServlet("/desk") class Desk {
          Shelves shelves = RestClientBuilder.newBuilder().baseUri(URI.create("http://stacks")).build(Shelves.class);
          void run(WebTarget unknown) {
              environment.jersey().setUrlPattern("/v1/*");
              client.target("http://members").path("cards").path(id).request().accept(JSON).post(entity);
              client.resource("http://mail/boxes").accept(JSON).get(Box.class);
              Builder b = client.target("http://tax").request();
              b.put(entity);
              headers.get("Accept");
          }
      }
      @ServerEndpoint("/live") class Live {}
    gives:
      - call GET ${service:catalog}/titles
      - call GET http://stacks/shelves
      - call POST http://members/cards/{id}
      - call GET http://mail/boxes
      - call PUT http://tax
      - route ANY /v1/desk
      - route GET /v1/live
