format: 1
name: jvm-rpc
summary: gRPC, Thrift and Dubbo servers and clients, and GraphQL resolvers, for Java and Kotlin.
language: [java, kotlin]
coverage: strong
why: A stub that is only ever reached through reflection or a generic wrapper is missed.
rules:
  - match:
      - type $_ extends *CoroutineImplBase
      - type $_ extends *ImplBase
    rpc_server: {service: $stem, type: $self}
  - match: type $_ extends $service.Iface|AsyncIface|AsyncService
    rpc_server: {service: 'edit(name($service), "Grpc$", "")', type: $self}
  - match: type $_ extends *Service
    with: "@GrpcService"
    rpc_server: {service: $stem + "Service", type: $self}
  - match: "@DubboService(interfaceClass: $interface?)"
    on: type
    rpc_server: {service: type_name($interface), type: $self}
  - match: "@Service"
    imports: [org/apache/dubbo/config/annotation/Service, com/alibaba/dubbo/config/annotation/Service]
    rpc_server: {type: $self}
  - match: "@Reference"
    imports: [org/apache/dubbo*, com/alibaba/dubbo*]
    on: [field, param]
    value: 'rpc(name: name($type))'
    examples:
      - code: |
          import com.alibaba.dubbo.config.annotation.Service;
          import com.alibaba.dubbo.config.annotation.Reference;
          @Service class StoredPens implements Pens { @Reference Inks inks; public int count() { return inks.level(); } }
          @DubboService class StoredNibs implements Nibs {}
          @DubboService(interfaceClass = Caps.class) class StoredCaps extends Base implements Caps {}
        gives: [rpc-server Pens, rpc-server Nibs, rpc-server Caps, rpc Inks/level]
  - match: "*ServerBuilder.forPort($port)"
    listen: {address: $port}
  - match: "*ChannelBuilder.forAddress($host, $port)"
    value: 'handle(url: $host + ":" + $port)'
  - match:
      - "*ChannelBuilder.forTarget($target)"
      - Grpc.newChannelBuilder($target)
    value: 'handle(url: $target)'
  - match:
      - "*Grpc.newBlockingStub|newBlockingV2Stub|newFutureStub|newStub|newMutinyStub|newReactorStub($channel)"
      - "*CoroutineStub($channel)"
      - "*GrpcKt.*CoroutineStub($channel)"
    value: 'rpc(name: edit($stem, "^(Mutiny|Reactor)", ""), url: $channel)'
  - match:
      - as *BlockingStub
      - as *FutureStub
      - as *CoroutineStub
      - as *Stub
    value: 'rpc(name: $stem)'
  - match: "@GrpcClient|DubboReference"
    on: [field, param]
    value: 'rpc(name: edit(name($type), "(Blocking|Future|Coroutine)?Stub$", ""))'
  - match: $service.Client($_)
    imports: [org/apache/thrift*]
    value: 'rpc(name: name($service))'
  - match: file
    imports: ["*Grpc", "*GrpcKt", GrpcClient, DubboReference, Reference]
    thorough: true

  - match: "@$kind:QueryMapping|MutationMapping|SubscriptionMapping|DgsQuery|DgsMutation|DgsSubscription(value|name|field=$field?)"
    graphql: {type: 'edit($kind, "Mapping|Dgs", "")', field: $field or $name, served: yes}
  - match: "@$kind:Query|Mutation|Subscription(value=$field?)"
    imports: [org/eclipse/microprofile/graphql*]
    graphql: {type: $kind, field: $field or $name, served: yes}
examples:
  - code: |
      import org.apache.thrift.TException;
      import org.eclipse.microprofile.graphql.Query;
      import inks.InksGrpc;
      class Pens extends PensGrpc.PensImplBase {
          private InksGrpc.InksBlockingStub given;
          @GrpcClient("caps") Caps caps;
          void fill() {
              ServerBuilder.forPort(9555);
              var channel = ManagedChannelBuilder.forAddress("inks", 9090).usePlaintext().build();
              InksGrpc.newBlockingStub(channel).mix(request);
              NibsGrpc.newStub(ManagedChannelBuilder.forTarget("nibs:1").build()).cut(request);
              given.dry(request);
              caps.fit(request);
              new Clips.Client(protocol).bend(1);
          }
          @QueryMapping Pen penById() {}
          @Mutation("sell") Pen sold() {}
      }
      class Boxes implements Packing.Iface {}
      @GrpcService class Tills implements TillService {}
    gives:
      - listen 9555
      - rpc-server Pens
      - rpc-server Packing
      - rpc-server TillService
      - rpc Inks/mix at inks:9090
      - rpc Nibs/cut at nibs:1
      - rpc Inks/dry
      - rpc Caps/fit
      - rpc Clips/bend
      - graphql-server QUERY penById
      - graphql-server MUTATION sell
  - code: "@DubboService class Pens implements PenFacade {}"
    gives: [rpc-server PenFacade]
