format: 1
name: dotnet-rpc
summary: gRPC servers and clients for C#.
language: csharp
coverage: strong
why: Code-first gRPC contracts, and WCF, are not read.
rules:
  - match: type $_ extends $service.*Base
    where: {service: not named mvc|components|controllers}
    rpc_server: {service: $stem, type: $self}
  - match: type $_ extends *Base
    imports: [Grpc/Core]
    where: {stem: not named *controller|component}
    rpc_server: {service: $stem, type: $self}
  - match: GrpcChannel.ForAddress($address)
    value: $address
  - match: ["$_.*Client($channel)", "*Client($channel)"]
    imports: &grpc ["*Grpc*", "*Proto*"]
    where: {channel: named *channel*|*invoker*|foraddress, stem: not named create*|get*|add*}
    value: 'rpc(name: $stem, url: $channel)'
  - match: as $_.*Client
    where: {stem: not named http|i*http*}
    value: 'rpc(name: $stem)'
  - match: as *Client
    imports: *grpc
    where: {stem: not named *http*|rest|dapr|mongo|imongo}
    value: 'rpc(name: edit($stem, "^Grpc", ""))'
  - match: file
    imports: *grpc
    thorough: true
examples:
  - code: |
      using Grpc.Core;
      using static Shop.Caps;
      public class HatService(Tills.TillsClient tills, BandsClient bands) : Hats.HatsBase
      {
          public override async Task Sell(Hat hat)
          {
              await tills.OpenAsync(new());
              bands.Fit(hat);
              var channel = GrpcChannel.ForAddress("http://felt");
              var felt = new Felt.FeltClient(channel);
              felt.Cut(hat);
          }
      }
      public class CapService : CapsBase {}
    gives: [rpc-server Hats, rpc-server Caps, rpc Tills/OpenAsync, rpc Bands/Fit, "rpc Felt/Cut at http://felt"]
