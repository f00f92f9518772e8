format: 1
name: dart
summary: Dart and Flutter, with Dio, package:http, Retrofit, Chopper, gRPC, GraphQL and shelf_router.
coverage: strong
why: Follows constants, fields, constructors and wrappers; a base address set by an interceptor is missed.
files: ["*.dart"]
tests: ["*_test.dart", "*.g.dart", "*.freezed.dart", "*.chopper.dart", "*.gr.dart", "*.mocks.dart", "*.pb*.dart"]
syntax:
  line_comments: ["//"]
  block_comments: [["/*", "*/"]]
  strings:
    - {open: "'''", multiline: true, insert: ["${", "}"], insert_name: "$"}
    - {open: '"""', multiline: true, insert: ["${", "}"], insert_name: "$"}
    - {open: "r'''", close: "'''", multiline: true, raw: true}
    - {open: 'r"""', close: '"""', multiline: true, raw: true}
    - {open: "r'", close: "'", raw: true}
    - {open: 'r"', close: '"', raw: true}
    - {open: "'", insert: ["${", "}"], insert_name: "$"}
    - {open: '"', insert: ["${", "}"], insert_name: "$"}
  types: before
  shared: true
  imports:
    - import $module as $alias
    - import $module
  roles:
    member: [".", "?."]
    cascade: [".."]
    concat: ["+"]
    default: ["??"]
    assign: ["=", "??="]
    append: ["+="]
    arrow: ["=>"]
    pair: [":"]
    spread: ["..."]
    cast: [as]
    prefix: [await, throw, const]
    postfix: ["!"]
    modifier: [static, late, abstract, sealed, required, factory, external, covariant, async]
    new: [new]
    type: [class, mixin, enum, extension]
    inherits: [extends, implements, with, "on"]
    function: ["("]
    getter: [get]
    variable: [var, final, const]
    return: [return]
    divides: [case, default]
    control: [if, else, for, while, do, switch, try, catch, finally]
    otherwise: [else]
    operator: [is, in]
    self: [this]
    super: [super]
    nothing: ["null"]
    annotation: ["@"]
    import: [import]
    ignored: [typedef, library, part]
    wrapper: [Future, FutureOr]
    noise: [String, int, double, bool, void, dynamic, print, debugPrint, log, logger, contains, startsWith, Text, Image, File, Navigator, AssetImage]
rules:
  - match: function main
    main: true
  - match:
      - "String.fromEnvironment($key, defaultValue: $default?)"
      - "dotenv.get($key, fallback: $default?)"
      - "Platform.environment[$key]"
      - "dotenv.env[$key]"
    value: variable($key, $default)
  - match: $text.replaceAll|replaceFirst($old, $new)
    value: replace($text, $old, $new)
  - match: $list.join($glue)
    where: {glue: literal}
    value: glue($list, $glue)
  - match: ["$list.add($item.toString())", $list.add($item)]
    where: {list: [list, hot]}
    assign: {to: $list, value: "[$list..., $item]"}
  - match: Uri.parse|tryParse($url)
    value: $url
  - match: Uri.$scheme:http|https($host, $path?)
    value: 'join($scheme + "://" + $host, $path)'
  - match: "Uri(host: $url.host, path: $_.path)"
    value: $url
  # Another address gives the origin, and often the start of the path.
  - match: "Uri(host: $url.host, path: $path)"
    value: join($url, $path)
    examples:
      - code: |
          import 'package:http/http.dart' as http;
          Uri makeUri(String server, String path) {
            final base = Uri.parse(server);
            final parts = ['api', path];
            parts.add('all');
            return Uri(scheme: base.scheme, host: base.host, path: parts.join('/'));
          }
          load() => http.get(makeUri('http://pens', 'nibs'));
        gives: [call GET http://pens/api/nibs/all]
  - match: "Uri(host: $host, path: $path?)"
    value: 'join("https://" + $host, $path)'
  - match: [$base.resolve($path), "$base.replace(path: $path)"]
    value: resolve($base, $path)
  - match: launchUrl|launchUrlString($url)
    link: {url: $url}

  # An app's one configured Dio is what its injected fields hold.
  - match: "Dio(baseUrl: $base)"
    value: 'http(url: $base)'
    provide: &injected {type: Dio, value: 'http(url: $base)'}
  - match: [Dio(...), http.Client(), as Dio, as http.Client]
    value: http()
  - match: [$client.options.baseUrl = $base, "$client.options = BaseOptions(baseUrl: $base)"]
    set: {on: $client, url: $base}
    provide: *injected
  - match: as Client|BaseClient
    imports: &http ["package:http/*"]
    value: http()
  - match: $verb:get|post|put|patch|delete($url)
    imports: *http
    where: {url: named parse|http|https}
    call: {url: $url, method: $verb}
  - match: http.$verb:get|post|put|patch|delete|head($url)
    call: {url: $url, method: $verb}
  - match: http.Request|MultipartRequest|StreamedRequest($verb, $url)
    call: {url: $url, method: $verb}
  - match: "$client.request($url, method: $verb?)"
    call: {client: $client, url: $url, method: $verb}
  - match: WebSocketChannel|IOWebSocketChannel.connect($url)
    call: {url: $url, method: GET}
  - match: $client.download($url)
    where: {client: named *dio}
    call: {client: $client, url: $url, method: GET}
  - match: $client.invokeAPI($path, $verb)
    call: {client: $client, url: $path, method: $verb}
  - match: $client.$verb:get|post|put|patch|delete|head|getUri|postUri|getUrl|postUrl($url)
    fallback: true
    named: ["*dio"]
    call: {client: $client, url: $url, method: $verb}

  - match: "@RestApi(baseUrl: $base?)"
    base: {for: $name, url: $base, outgoing: yes}
  - match: "@ChopperApi(baseUrl: $prefix)"
    mount: {prefix: $prefix}
  - match: "@$verb:GET|POST|PUT|PATCH|DELETE|HEAD|Get|Post|Put|Patch|Delete|Head(path=$path?)"
    imports: ["package:retrofit*", "package:chopper*"]
    route: {path: $path, method: $verb, outgoing: yes}

  - match: ClientChannel($host)
    value: $host
  - match: ["*Client($channel)", "as *Client"]
    imports: ["*.pbgrpc.dart"]
    value: 'rpc(name: $stem, url: $channel)'
  - match: gql($document)
    graphql: {document: $document}

  - match: Router()
    imports: &shelf ["package:shelf_router*"]
    value: router()
  - match: $router.$verb:get|post|put|patch|delete|all($path, $run)
    imports: *shelf
    value: $router
    route: {router: $router, method: $verb, path: $path, run: $run}
  - match: $router.mount($prefix, $child)
    imports: *shelf
    value: $router
    mount: {router: $router, prefix: $prefix, child: $child}
examples:
  - code: |
      import 'package:http/http.dart' as http;
      const root = String.fromEnvironment('STOCK_URL', defaultValue: 'http://stock');
      class Stock {
        Stock({required this.wire});
        final Dio wire;
        String get levels => '/levels';
        Future<void> drop(String sku) async { await wire.delete<void>('$levels/{id}'.replaceAll('{id}', sku)); }
      }
      void seen(BaseClient line) => line.head('/seen');
      void main() async {
        Stock(wire: Dio(BaseOptions(baseUrl: root)));
        final tax = Dio()..options.baseUrl = 'http://tax'..interceptors.add(retry);
        tax.request('/rates', options: Options(method: 'PUT'));
        http.post(Uri.https('mail', '/boxes/${box.id}'));
        http.Client().get(Uri(host: 'rota').resolve('/shifts'));
        final photos = Uri.parse('http://photos/new');
        http.MultipartRequest('POST', Uri(host: photos.host, path: photos.path));
        apiClient.invokeAPI(r'/albums', 'GET', query);
        delete(Uri.parse('http://photos/old'));
        launchUrl(Uri.parse('https://help.internal/rates'));
      }
    gives:
      - call DELETE ${STOCK_URL:-http://stock}/levels/{sku}
      - call HEAD /seen
      - call PUT http://tax/rates
      - call POST https://mail/boxes/{id}
      - call GET https://rota/shifts
      - call POST http://photos/new
      - call DELETE http://photos/old
      - call? GET /albums
  - code: |
      import 'package:retrofit/retrofit.dart';
      import 'package:shelf_router/shelf_router.dart';
      import 'till.pbgrpc.dart';
      @RestApi(baseUrl: 'http://trips/v1')
      abstract class Trips {
        @GET('/trips/{id}')
        Future<Trip> one(@Path() String id);
      }
      @ChopperApi(baseUrl: '/vans')
      abstract class Vans extends ChopperService {
        @Post(path: '/new')
        Future<Response> add();
      }
      void run() {
        TillClient(ClientChannel('till')).open(request);
        gql('query { bins { id } }');
        final inner = Router()..get('/<id>', show);
        Router().mount('/bins', inner);
      }
    gives: ["call GET http://trips/v1/trips/{id}", "call POST {base}/vans/new", rpc Till/open at till, graphql QUERY bins, "route GET /bins/{id}"]
  - code: |
      final dio = Dio(BaseOptions(baseUrl: 'http://pens'));
      save() => dio.download('/catalogue', file);
      follow() => WebSocketChannel.connect(Uri.parse('ws://pens/live'));
    gives: [call GET http://pens/catalogue, call GET ws://pens/live]
