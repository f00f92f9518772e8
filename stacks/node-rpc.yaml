format: 1
name: node-rpc
summary: gRPC and Connect servers and clients for JavaScript, from generated code or a loaded proto.
language: javascript
coverage: strong
why: A client whose service or method is chosen by a string is missed.
rules:
  - match: $_.addService|addProtoService($service.service)
    rpc_server: {service: 'edit(name($service), "Client$", "")'}
  - match: $_.addService($service, $_)
    rpc_server: {service: 'edit(name($service), "(Service|Definition)$", "")'}
  - match: $_.service|add($service, $_)
    imports: &connect ["@connectrpc/*", "@bufbuild/connect*", nice-grpc*]
    where: {service: named *service|*definition}
    rpc_server: {service: 'edit(name($service), "Definition$", "")'}
  - match: createClient|createPromiseClient|createCallbackClient($service, $channel)
    imports: *connect
    value: 'rpc(name: edit(name($service), "Definition$", ""), url: $channel)'
  - match: ["create*Transport(baseUrl: $url)", createChannel($url)]
    imports: *connect
    value: $url
  - match: ["*Client($address)", "$_.*Client($address)"]
    imports: ["@grpc/grpc-js", grpc, grpc-web, "*_grpc_pb*", "*_grpc_web_pb*", "*ServiceClientPb"]
    where: {stem: not named get*|create*|make*|http|mongo|redis}
    value: 'rpc(name: edit($stem, "Promise$", ""), url: $address)'
  - match: ["$_.*Service($address, $_.createInsecure|createSsl(...))", "*Service($address, $_.createInsecure|createSsl(...))"]
    value: 'rpc(name: $stem + "Service", url: $address)'
  # A service of any name is known by the package that it is taken from, and the credentials that it is given.
  - match: "*proto|*Proto|*Package|pkg.$service($address, credentials.createInsecure|createSsl(...))"
    where: {service: ["like ^[A-Z]", not named *client|channel]}
    value: 'rpc(name: $service, url: $address)'
    examples:
      - code: |
          const grpc = require('@grpc/grpc-js');
          const doors = new hubProto.Doors('lockers:50051', grpc.credentials.createInsecure());
          doors.open({}, done);
        gives: ["rpc Doors/open at lockers:50051"]
  - match: file
    imports: ["*grpc*", "*connectrpc*"]
    thorough: true
examples:
  - code: |
      const grpc = require('@grpc/grpc-js');
      const shop = grpc.loadPackageDefinition(definition).shop;
      server.addService(shop.Hats.service, { list });
      server.addService(services.CapsService, { list });
      const carts = new CartsClient(process.env.CARTS_ADDR, grpc.credentials.createInsecure());
      carts.empty({}, done);
      const tills = new shop.TillService('tills:50051', grpc.credentials.createInsecure());
      tills.open({}, done);
    gives: [rpc-server Hats, rpc-server Caps, "rpc Carts/empty at ${CARTS_ADDR}", "rpc TillService/open at tills:50051"]
  - code: |
      import { createClient } from '@connectrpc/connect';
      router.service(HatService, { list });
      const tills = createClient(TillService, createConnectTransport({ baseUrl: 'http://tills' }));
      tills.open({});
    gives: [rpc-server HatService, "rpc TillService/open at http://tills"]
