format: 1
name: jvm
summary: The JDK's strings, addresses, environment and HTTP clients, for Java and Kotlin.
language: [java, kotlin]
coverage: strong
why: Builders are followed within a method and through helpers that return them.
rules:
  - match: function main
    main: true
  - match:
      - System.getenv|getProperty($key, $default?)
      - System.getenv().get|getOrDefault($key, $default?)
    value: variable($key, $default)
  - match: System.getenv()
    value: settings()
  - match: $maybe.orElse($default)
    value: $maybe or $default
  - match:
      - String|MessageFormat.format($form, $args...)
      - format($form, $args...)
      - $form.formatted|format($args...)
    value: format($form, $args...)
  - match: $text.replace|replaceAll|replaceFirst($old, $new)
    value: replace($text, $old, $new)
  - match: StringBuilder|StringBuffer($text?)
    value: $text or ""
  - match: $text.append($more)
    value: $text + $more
    assign: {to: $text, value: $value}
  - match: $text.concat($more)
    value: $text + $more
  - match: $base.resolve($reference)
    where: {base: named *ur*|*base*|*host*|create}
    value: resolve($base, $reference)
  - match: $builder.path|pathSegment|addPathSegment|addPathSegments|appendPath($parts...)
    where: {builder: hot, parts: given}
    value: 'with($builder, url: join($builder, $parts...))'
  - match: HttpRequest.newBuilder($url?)
    value: 'handle(url: $url)'
  - match: $request.$verb:GET|POST|PUT|DELETE(...)
    value: 'with($request, method: $verb)'
  - match: [newBuilder().uri($url), $request.uri($url)]
    fallback: true
    value: 'with($request, url: $url)'
  - match: $client.send|sendAsync($request, $_)
    imports: [java/net/http*]
    call: {url: $request, method: $request.method or GET}
  - match: $url.openStream|openConnection()
    call: {url: $url, method: GET}
  - match: $verb:HttpGet|HttpPost|HttpPut|HttpPatch|HttpDelete($url)
    call: {url: $url, method: $verb}
examples:
  - code: |
      import java.net.http.HttpRequest;
      class Stock {
          private static final String BASE = Optional.ofNullable(System.getenv("STOCK_URL")).orElse("http://stock");
          private final String tax;
          Stock(String tax) { this.tax = tax; }
          public static void main(String[] args) {
              new Stock(String.format("http://%s/v1/", System.getenv().get("TAX_HOST")));
              Map<String, String> all = System.getenv();
          }
          void add(String sku) throws IOException {
              var request = HttpRequest.newBuilder().uri(URI.create(BASE).resolve("/levels/{sku}".replace("{sku}", sku))).POST(body).build();
              client.send(request, handler);
              new HttpPut(new StringBuilder(tax).append("ra".concat("tes")).toString());
              UriBuilder.fromUri(tax).path("bands").build().toURL().openStream();
          }
      }
    gives:
      - call POST ${STOCK_URL:-http://stock}/levels/{sku}
      - call PUT http://${TAX_HOST}/v1/rates
      - call GET http://${TAX_HOST}/v1/bands
