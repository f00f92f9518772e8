format: 1
name: vertx-clients
summary: Vert.x's WebClient and HttpClient.
language: [java, kotlin]
coverage: partial
why: A client from Vert.x's service discovery has no address.
rules:
  - match: $client.$verb:getAbs|postAbs|putAbs|patchAbs|deleteAbs|headAbs($url)
    call: {url: $url, method: $verb, foreign: $client}
  - match: $client.requestAbs($verb, $url)
    imports: &vertx [io/vertx*]
    call: {url: $url, method: $verb, foreign: $client}
  - match:
      - "WebClient.create($_, setDefaultHost: $host)"
      - "$_.createHttpClient(setDefaultHost: $host)"
    value: 'http(url: "http://" + $host)'
  # The clients of databases have the same verbs.
  - match: $client.$verb:get|post|put|patch|delete($port, $host, $path)
    imports: *vertx
    where: &web {client: [named *client*, not named pg*|db*|*postgres*|*sql*|*jdbc*|*mongo*|*redis*]}
    call: &hosted {url: 'join("http://" + $host + ":" + $port, $path)', method: $verb}
  - match: $client.request($verb, $port, $host, $path)
    imports: *vertx
    where: {client: named *client*, path: not named *headers|*handler}
    call: *hosted
  - match: $client.$verb:get|post|put|patch|delete($path)
    imports: *vertx
    where: *web
    call: {client: $client, url: $path, method: $verb}
  - match: $client.request($verb, $path)
    imports: [io/vertx/*web/client*]
    where: *web
    call: {client: $client, url: $path, method: $verb}
  - match: ["$_.setMethod($verb).setAbsoluteURI($url)", "$_.setAbsoluteURI($url).setMethod($verb)"]
    imports: *vertx
    call: {url: $url, method: $verb}
examples:
  - code: |
      import io.vertx.ext.web.client.WebClient;
      class Pens {
          void start() {
              WebClient client = WebClient.create(vertx, new WebClientOptions().setDefaultHost("caps"));
              client.get("/caps").send();
              client.request(HttpMethod.DELETE, "/lids").send();
              client.post(8080, "inks", "/mix").send();
              client.getAbs("http://nibs/all").send();
              client.requestAbs(HttpMethod.PUT, "http://nibs/one").send();
              pgClient.get("pens", Pen.class, filter);
          }
      }
    gives:
      - call GET http://caps/caps
      - call DELETE http://caps/lids
      - call POST http://inks:8080/mix
      - call GET http://nibs/all
      - call PUT http://nibs/one
  - code: |
      import io.vertx.core.http.HttpClient;
      class Pens {
          void start(HttpClient httpClient) {
              httpClient.request(HttpMethod.GET, 8080, "inks", "/shades");
              httpClient.request(new RequestOptions().setMethod(HttpMethod.POST).setAbsoluteURI("http://inks/orders"));
          }
      }
    gives: [call GET http://inks:8080/shades, call POST http://inks/orders]
