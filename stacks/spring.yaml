format: 1
name: spring
summary: Spring MVC and WebFlux routes, Feign, HTTP interfaces, RestTemplate, WebClient and RestClient.
language: [java, kotlin]
coverage: strong
why: Prefixes of classes and their bases are joined, and @Value and @ConfigurationProperties lead to settings.
rules:
  - match: "@SpringBootApplication"
    main: true
  - match: "@Value($text)"
    value: expand($text)
  - match: "@ConfigurationProperties(value|prefix=$prefix?)"
    on: type
    define: {name: config, value: $prefix or ""}
  - match: "@Bean"
    on: function
    provide: {name: $name, type: name($type), value: $self()}
  - match: env|environment.getProperty|getRequiredProperty($key, $default?)
    value: variable($key, $default)

  - match: "@RestController|Controller"
    on: type
    define: {name: serves, value: yes}
  - match: "@RequestMapping(value|path=$path?)"
    on: type
    mount: {prefix: expand($path)}
  - match: "@RequestMapping(value|path=$path?, method: $method?)"
    on: function
    route: {path: expand($path), method: $method}
  - match: "@$verb:GetMapping|PostMapping|PutMapping|PatchMapping|DeleteMapping(value|path=$path?)"
    route: {path: expand($path), method: $verb}

  - match: "@FeignClient(value|name=$service?, url: $url?, path: $path?)"
    base: {for: $class, url: "join(expand($url) or discover(expand($service)), expand($path))", outgoing: true}
  - match: $discovery.getInstances|choose($service)
    value: discover($service)

  - match:
      - as RestTemplate|RestOperations|WebClient|RestClient
      - as WebClient|RestClient.Builder
      - RestTemplate(...)
      - WebClient|RestClient.builder()
    value: http()
  - match: WebClient|RestClient.create($base?)
    value: 'http(url: $base)'
  - match: $builder.baseUrl|rootUri($base)
    value: 'http(url: $base)'
  - match: $client.$verb:getForObject|getForEntity|postForObject|postForEntity|postForLocation|patchForObject($url)
    named: ["*"]
    call: {client: $client, url: $url, method: $verb}
  - match: $client.exchange($url, $verb, $_)
    named: ["*template"]
    call: {client: $client, url: $url, method: $verb}
  - match: $client.$verb:put|delete($url)
    call: {client: $client, url: $url, method: $verb}
  - match: [$client.$verb:get|post|put|patch|delete().uri($url), $client.method($verb).uri($url)]
    value: unknown()
    call: {client: $client, url: $url, method: $verb}
examples:
  - code: |
      @SpringBootApplication
      @RestController
      @RequestMapping(Members.VERSION + "/members")
      class Members {
          static final String VERSION = "/v1";
          @GetMapping("/{id}") String find(@PathVariable long id) { return ""; }
          @RequestMapping(path = {"/a", "/b"}, method = RequestMethod.PUT) void change() {}
          @PostMapping(produces = "application/json") void add() {}
      }
      @FeignClient(name = "pricing", path = "/v2")
      interface Prices {
          @GetMapping("/prices/{sku}") long cents(@PathVariable("sku") String sku);
      }
    gives:
      - route GET /v1/members/{id}
      - route PUT /v1/members/a
      - route PUT /v1/members/b
      - route POST /v1/members
      - call GET ${service:pricing}/v2/prices/{sku}
  - code: |
      @ConfigurationProperties(prefix = "depot")
      class Depot { private String url; }
      class Wiring {
          @Bean WebClient tax(WebClient.Builder builder) { return builder.baseUrl(env.getProperty("tax.url")).build(); }
      }
      class Collector {
          private final RestTemplate rest = new RestTemplate();
          @Value("${collector.url:http://collector}") private String base;
          private Depot depot;
          private WebClient tax;
          void collect(String id) {
              rest.postForObject(base + "/charge", order, String.class);
              rest.exchange(depot.getUrl() + "/picks/" + id, HttpMethod.PUT, entity, Void.class);
              rest.delete(discovery.getInstances("bins").get(0).getUri() + "/bins");
              tax.get().uri("/rates/{region}", id).retrieve();
              RestClient.create("http://mail").post().uri("/boxes").retrieve();
              cache.put("/not/a/request", id);
          }
      }
    gives:
      - call POST ${collector.url:-http://collector}/charge
      - call PUT ${property:depot.url}/picks/{id}
      - call DELETE ${service:bins}/bins
      - call GET ${tax.url}/rates/{region}
      - call POST http://mail/boxes
