format: 1
name: python-rpc
summary: gRPC, Thrift and Nameko servers and clients, and GraphQL resolvers, for Python.
language: python
coverage: strong
why: A stub that is only reached through getattr is missed, as are Graphene's mutations.
rules:
  - match: $_.insecure_channel|secure_channel(target=$target)
    value: 'handle(url: $target)'
  - match: ["*Stub(channel=$channel)"]
    value: 'rpc(name: $stem, url: $channel)'
  - match: as *Stub
    value: 'rpc(name: $stem)'
  - match: type $_ extends *Servicer
    rpc_server: {service: $stem, type: $self}
  - match: add_*Servicer_to_server($type, $_)
    rpc_server: {service: $stem, type: $type}
  - match: $server.add_insecure_port|add_secure_port($address)
    main: true
    listen: {address: $address}
  - match: $service.Client($_)
    imports: [thrift*]
    value: 'rpc(name: name($service))'
  - match: $service.Processor($type)
    imports: [thrift*]
    rpc_server: {service: name($service), type: $type}
  - match: RpcProxy|ServiceRpc($service)
    imports: &nameko [nameko*]
    call: {url: discover($service)}
  - match: "@http($verb, $path)"
    imports: *nameko
    route: {method: $verb, path: $path}
  - match: "@event_handler($_, $event)"
    imports: *nameko
    subscribe: {broker: rabbitmq, topic: $event, run: $self}
  - match: $_.dispatch|*dispatcher($event, $body)
    imports: *nameko
    publish: {broker: rabbitmq, topic: $event, body: $body}
  - match: file
    imports: ["*_grpc"]
    thorough: true
  - match: "@$root:query|mutation|subscription.field($field)"
    imports: [ariadne*]
    graphql: {type: name($root), field: $field, served: yes}
  - match: "@strawberry.field|mutation|subscription"
    where: {class: named *query|*mutation|*subscription}
    graphql: {type: 'edit($class, ".*(Query|Mutation|Subscription)$", "$1")', field: $name, served: yes}
  - match: function resolve_*
    imports: [graphene*]
    where: {class: named *query}
    graphql: {type: Query, field: $stem, served: yes}
  - match: gql($document)
    graphql: {document: $document}
examples:
  - code: |
      import graphene, strawberry
      class Query:
          @strawberry.field
          def pens(self): return gql("{ inks { id } }")
          def resolve_caps(self, info): pass
      class Pen:
          def resolve_nib(self, info): pass
    gives: [graphql-server QUERY pens, graphql-server QUERY caps, graphql QUERY inks]
  - code: |
      import grpc, ariadne, shop_pb2_grpc
      from thrift.transport import TSocket

      class Pens(shop_pb2_grpc.PensServicer):
          def Sell(self, caps: CapsStub):
              caps.Fit(cap)
              inks.Mix(ink)

      @query.field("pen")
      def pen(): Clips.Client(protocol).bend(1)

      if __name__ == "__main__":
          inks = shop_pb2_grpc.InksStub(grpc.aio.insecure_channel("inks:1"))
          shop_pb2_grpc.add_TillsServicer_to_server(Pens(), server)
          server.add_insecure_port("[::]:50051")
          Boxes.Processor(Pens())
    gives: [rpc-server Pens, rpc-server Tills, rpc-server Boxes, rpc Caps/Fit, rpc Inks/Mix at inks:1, rpc Clips/bend, "listen [::]:50051", graphql-server QUERY pen]
  - code: |
      from nameko.rpc import RpcProxy
      class Shop:
          inks = RpcProxy("inks")
          @http("GET", "/pens")
          @event_handler("tills", "sold")
          def pens(self): self.dispatch("listed", {})
    gives: ["call ANY ${service:inks}", route GET /pens, subscribe rabbitmq sold, publish rabbitmq listed]
