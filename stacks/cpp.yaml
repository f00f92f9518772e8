format: 1
name: cpp
summary: C++, with gRPC, Thrift, libcurl, cpr, cpp-httplib, Crow and AMQP-CPP.
coverage: partial
why: Macros and templates are not expanded, and addresses built with streams are not read.
files: ["*.cc", "*.cpp", "*.cxx", "*.h", "*.hpp"]
tests: ["*.pb.cc", "*.pb.h", "*_test.cc", "*_test.cpp", "*_unittest.cc", "*.skeleton.cpp"]
syntax:
  line_comments: ["//", "#if", "#el", "#endif", "#pragma", "#define", "#undef"]
  block_comments: [["/*", "*/"]]
  strings:
    - {open: 'R"(', close: ')"', multiline: true, raw: true}
    - {open: '"'}
    - {open: "'", longest: 1}
  letters: "#"
  types: before
  shared: true
  imports: ["#include < $module", "#include $module"]
  roles:
    member: [".", "->", "::"]
    concat: ["+"]
    assign: ["="]
    append: ["+="]
    prefix: [throw, co_await]
    modifier: [public, private, protected, static, const, constexpr, inline, virtual, explicit, extern, unsigned, final, override]
    new: [new]
    type: [class, struct]
    inherits: [":"]
    variable: [auto]
    return: [return, co_return]
    divides: [case, default]
    control: [if, else, for, while, do, switch, try, catch, namespace]
    otherwise: [else]
    self: [this]
    nothing: [nullptr, "NULL"]
    import: ["#include"]
    ignored: [using, typedef, friend]
    wrapper: [unique_ptr, shared_ptr, optional]
    noise: [string, char, int, bool, void, size_t, printf, fprintf, LOG, spdlog, assert]
rules:
  - match: function main
    main: true
  - match: [getenv($key), std.getenv($key)]
    value: variable($key)
  - match:
      - std.string|move|to_string($x)
      - cpr.Url($x)
      - grpc.CreateChannel|CreateCustomChannel($x)
      - CreateChannel|CreateCustomChannel($x)
    value: $x
  - match:
      - fmt|std.format($form, $args...)
      - absl.StrFormat($form, $args...)
    value: format($form, $args...)
  - match: absl.StrCat($parts...)
    value: glue($parts, "")

  - {match: file, imports: [grpcpp, "*.grpc.pb.h"], thorough: true}
  - match: type $_ extends $service.Service|CallbackService
    rpc_server: {service: name($service), type: $self}
  - match: [$service.NewStub($channel), as $service.Stub]
    value: 'rpc(name: name($service), url: $channel)'
  - match: $_.AddListeningPort($address)
    listen: {address: $address}
  - match: type *Handler extends *If
    rpc_server: {service: $stem, type: $self}
  - match: ["*Client($_)", as *Client]
    imports: ["thrift/*", "*gen-cpp*"]
    value: 'rpc(name: $stem)'

  - match: cpr.$verb:Get|Post|Put|Patch|Delete|Head|GetAsync|PostAsync($url)
    call: {url: $url, method: $verb}
  - match: curl_easy_setopt($curl, CURLOPT_URL, $url)
    set: {on: $curl, url: $url}
  - match: curl_easy_setopt($curl, CURLOPT_POST|CURLOPT_POSTFIELDS)
    set: {on: $curl, method: POST}
  - match: curl_easy_setopt($curl, CURLOPT_CUSTOMREQUEST, $verb)
    set: {on: $curl, method: $verb}
  - match: curl_easy_perform($curl)
    call: {url: $curl.url, method: $curl.method or GET}
  - match: httplib.Client($base)
    value: 'http(url: $base)'
  - match: as httplib.Server
    value: router()
  - match: $x.$verb:Get|Post|Put|Patch|Delete($path, $run?)
    imports: ["*httplib*"]
    route: {router: $x, path: $path, method: $verb, run: $run}
    call: {client: $x, url: $path, method: $verb}
  - match: CROW_ROUTE($_, $path).methods($verbs...)
    route: {path: $path, method: $verbs}
  - match: CROW_ROUTE($_, $path)
    route: {path: $path, method: GET}
  - match: $channel.consume($queue)
    imports: &amqp [amqpcpp*]
    subscribe: {broker: rabbitmq, queue: $queue, run: $self}
  - match: $channel.publish($exchange, $key, $body)
    imports: *amqp
    publish: {broker: rabbitmq, exchange: $exchange, topic: $key, body: $body}
    examples:
      - code: |
          #include <amqpcpp.h>
          void run(AMQP::TcpChannel &channel) {
            channel.consume("trades").onReceived(handle);
            channel.publish("prices", "price.set", body);
          }
        gives: [subscribe rabbitmq queue trades, publish rabbitmq price.set exchange prices]
  - match: pqxx.connection($address)
    store: {kind: postgres, address: $address}
  - match: redisConnect($host, $port)
    store: {kind: redis, address: $host, port: $port}
examples:
  - code: |
      #include <grpcpp/grpcpp.h>
      #include <thrift/protocol/TBinaryProtocol.h>
      namespace shop {
      class Till final : public shop::v1::TillService::Service {
       public:
        Status Open(ServerContext* context, const Request* request) override { return tax_->Rate(&context, *request, &reply); }
       private:
        std::unique_ptr<Tax::Stub> tax_;
      };
      class RotaHandler : virtual public RotaIf {};
      }
      int main(int argc, char** argv) {
        auto stock = Stock::NewStub(grpc::CreateChannel(std::getenv("STOCK_ADDR"), credentials));
        stock->Level(&context, request, &reply);
        MailClient mail(protocol);
        mail.send(letter);
        builder.AddListeningPort(absl::StrCat("0.0.0.0:", "7000"), credentials);
      }
    gives: [rpc-server TillService, rpc Tax/Rate, rpc-server Rota, "rpc Stock/Level at ${STOCK_ADDR}", rpc Mail/send, listen 0.0.0.0:7000]
  - code: |
      #include "httplib.h"
      void run() {
        cpr::Post(cpr::Url(fmt::format("http://tax/rates/{}", region)));
        CURL *curl = curl_easy_init();
        curl_easy_setopt(curl, CURLOPT_URL, "http://mail/boxes");
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
        curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, "PUT");
        curl_easy_perform(curl);
        httplib::Client rota("http://rota");
        rota.Get("/shifts");
        httplib::Server own;
        own.Post("/bins", add);
        CROW_ROUTE(app, "/vans").methods(crow::HTTPMethod::PUT)(fill);
        pqxx::connection db("postgres://db/bins");
        redisConnect("cache", 6379);
      }
    gives: ["call POST http://tax/rates/{region}", call PUT http://mail/boxes, call GET http://rota/shifts, route POST /bins, route PUT /vans, store postgres postgres://db/bins, store redis cache port 6379]
