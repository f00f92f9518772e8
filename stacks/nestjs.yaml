format: 1
name: nestjs
summary: NestJS controllers, with global prefix, versions and RouterModule; its configuration, resolvers and microservices.
language: javascript
coverage: strong
why: The parameter of a route from @Crud is always called id.
rules:
  - match: "object(provide: $token, useValue: $given)"
    provide: {name: name($token), value: $given}
  - match: "object(provide: $token, useFactory|useClass: $make)"
    provide: {name: name($token), value: $make()}
  - match: "@Inject($token)"
    imports: ["@nestjs/*"]
    fallback: true
    value: provided(name($token))
    examples:
      - file: pens.ts
        code: |
          import { Inject, Module } from '@nestjs/common';
          const providers = [{ provide: 'ROOT', useValue: 'http://pens' }, { provide: 'SHELF', useFactory: () => '/inks' }];
          class Pens {
            constructor(@Inject('ROOT') private root: string, @Inject('SHELF') private shelf: string) {}
            list() { return fetch(this.root + this.shelf); }
          }
        gives: [call GET http://pens/inks]
  - match: NestFactory.create*(...)
    main: true
  - match: "@Controller|controller|JsonController|Route(path=$path?, version: $version?)"
    on: type
    mount: {prefix: $path}
    define: {name: version, value: $version}
  - match: "@$verb:Get|Post|Put|Patch|Delete|Head|Options|All|Sse|httpGet|httpPost|httpPut|httpPatch|httpDelete($path?)"
    on: function
    route: {method: 'edit($verb, "Sse", "Get")', path: $path}
  - match: "@Crud(only: $only?, exclude: $except?)"
    on: type
    route:
      - {action: getManyBase, method: GET, path: '""', only: $only, except: $except}
      - {action: createOneBase, method: POST, path: '""', only: $only, except: $except}
      - {action: createManyBase, method: POST, path: bulk, only: $only, except: $except}
      - {action: getOneBase, method: GET, path: ":id", only: $only, except: $except}
      - {action: updateOneBase, method: PATCH, path: ":id", only: $only, except: $except}
      - {action: replaceOneBase, method: PUT, path: ":id", only: $only, except: $except}
      - {action: deleteOneBase, method: DELETE, path: ":id", only: $only, except: $except}
    examples:
      - code: |
          @Crud({ model: { type: Pen }, routes: { only: ['getManyBase', 'deleteOneBase'] } })
          @Controller('pens')
          export class Pens {}
          @Crud({ model: { type: Ink }, query: { exclude: ['cost'] } })
          @Controller('inks')
          export class Inks {}
        gives: [route GET /pens, "route DELETE /pens/{id}", route GET /inks, route POST /inks, route POST /inks/bulk, "route GET /inks/{id}", "route PATCH /inks/{id}", "route PUT /inks/{id}", "route DELETE /inks/{id}"]
  # A decorator that is composed of the framework's.
  - match: Controller(path=$path?)
    imports: &common ["@nestjs/common"]
    mount: {prefix: $path}
    define: {name: annotation, value: $name}
  - match: $verb:Get|Post|Put|Patch|Delete($path?)
    imports: *common
    route: {method: $verb, path: $path}
    define: {name: annotation, value: $name}
    examples:
      - code: |
          import { applyDecorators, Controller, Post } from '@nestjs/common';
          function Staff(area: string) { return applyDecorators(Controller(`staff/${area}`), UseGuards(Keys)); }
          const Action = (path: string) => applyDecorators(Post(path), HttpCode(200));
          @Staff('rota') class Rota { @Action('swap') swap() {} }
        gives: [route POST /staff/rota/swap]
  - match: "$_.setGlobalPrefix($path, exclude: $except?)"
    prefix: {path: $path, except: $except, order: "1"}
  - match: VERSION_NEUTRAL
    value: '""'
    examples:
      - code: |
          import { Controller, Get, VERSION_NEUTRAL } from '@nestjs/common';
          @Controller({ path: 'pens', version: VERSION_NEUTRAL }) class Pens { @Get() all() {} }
          @Controller({ path: 'inks', version: ['2', VERSION_NEUTRAL] }) class Inks { @Get() all() {} }
          @Controller('health') class Health { @Get() up() {} @Post() reset() {} }
          app.setGlobalPrefix('api', { exclude: [{ path: 'health', method: RequestMethod.GET }] });
          app.enableVersioning({ defaultVersion: '1' });
        gives: [route GET /api/pens, route GET /api/v2/inks, route GET /api/inks, route GET /v1/health, route POST /api/v1/health]
  - match: "$_.enableVersioning(type: $_.HEADER|MEDIA_TYPE|CUSTOM)"
    prefix: {path: '""', order: "2"}
  - match: "$_.enableVersioning(defaultVersion: $version?, prefix: $letter?)"
    prefix: {path: 'join($letter or "v") + "[version]"', order: "2"}
    define: {name: version, value: $version, everywhere: yes}
  - match: "@Version($version)"
    define: {name: version, value: $version}
  - match: "@Module(controllers: $controllers)"
    mount: {router: $self, child: $controllers}
  - match: ["object(path: $path, children: $children?, module: $module)", "object(path: $path, children: $children)"]
    imports: ["@nestjs/core", nest-router]
    value: router()
    mount: [{child: $value, prefix: $path}, {router: $value, child: [$module, $children]}]

  - match: "HttpModule.register(baseURL: $url)"
    value: 'handle(gives: $url)'
  - match: "HttpModule.registerAsync(useFactory: $make)"
    value: 'handle(gives: $make().baseURL)'
  - match: "@Module(providers: [$a, $b?, $c?], imports: [$m, $n?, $o?])"
    imports: ["@nestjs/axios"]
    base: {for: "[name($a), name($b), name($c)]", url: $m.gives or $n.gives or $o.gives}
  - match: [as ConfigService, $_.get(ConfigService)]
    value: settings()
  - match: registerAs($key, $make)
    setting: {key: $key, value: $make()}

  - match: "@$kind:Query|Mutation|Subscription(name: $field?)"
    on: function
    imports: ["@nestjs/graphql", type-graphql]
    graphql: {type: $kind, field: $field or $name, served: yes}
  - match: "@GrpcMethod|GrpcStreamMethod|GrpcStreamCall($service?)"
    rpc_server: {service: $service or $class, type: $owner}
  - match: "@*ControllerMethods"
    rpc_server: {service: $stem, type: $self}
  - match: $_.getService($service)
    imports: &micro ["@nestjs/microservices"]
    value: 'rpc(name: edit($service, "_SERVICE_NAME$", "Service"))'
  - match: file
    imports: ["*@nestjs/microservices*"]
    thorough: true
  - match: "@EventPattern($pattern)"
    subscribe: {broker: topic, topic: &pattern $pattern.cmd or $pattern, run: $self}
  # Whoever sends a request waits for the reply, and so depends on the handler.
  - match: "@MessagePattern($pattern)"
    subscribe: {broker: topic, topic: *pattern, run: $self}
    publish: {broker: reply, topic: *pattern, body: $type}
  - match: as ClientProxy|ClientKafka*|ClientRMQ|ClientNats|ClientRedis
    value: 'handle(bus: "yes")'
  - match: $client.emit($pattern, $body)
    imports: *micro
    publish: {if: $client.bus, broker: topic, topic: *pattern, body: $body}
  - match: $client.send($pattern, $_)
    imports: *micro
    subscribe: {if: $client.bus, broker: reply, topic: *pattern, run: $self}
  - match: "@RabbitSubscribe|RabbitRPC(exchange: $exchange?, routingKey: $key?, queue: $queue?)"
    subscribe: {broker: rabbitmq, exchange: $exchange, topic: $key, queue: $queue, run: $self}
  - match: "@InjectQueue($queue)"
    value: 'handle(queue: $queue)'
    publish: {broker: bull, queue: $queue}
  - match: "@Processor(name=$queue)"
    subscribe: {broker: bull, queue: $queue, run: $self}
examples:
  - file: main.ts
    code: |
      import { RouterModule } from '@nestjs/core';
      @Controller('stays')
      class Stays {
        constructor(private http: HttpService, private settings: ConfigService) {}
        @Get(':id') one() { return this.http.get(this.settings.get<string>('rooms.url') + '/free'); }
        @Version('2') @Post() add() {}
      }
      @Module({ controllers: [Stays], imports: [RouterModule.register([{ path: 'desk', module: Desk }])] })
      class Desk {}
      registerAs('rooms', () => ({ url: process.env.ROOMS_URL }));
      const app = await NestFactory.create(Desk);
      app.setGlobalPrefix('api');
      app.enableVersioning({ defaultVersion: '1' });
    gives: ["route GET /api/v1/desk/stays/{id}", route POST /api/v2/desk/stays, "call GET ${ROOMS_URL}/free"]
  - file: main.ts
    code: |
      import { ClientProxy } from '@nestjs/microservices';
      import { Query } from '@nestjs/graphql';
      app.enableVersioning({ type: VersioningType.HEADER });
      @Processor('towels') @KeysControllerMethods()
      class Stays {
        constructor(private bus: ClientProxy, private grpc: ClientGrpc, @InjectQueue('mail') mail: Queue) {}
        onModuleInit() { this.rooms = this.grpc.getService<Rooms>('Rooms'); }
        @EventPattern('paid') paid() { this.bus.send({ cmd: 'book' }, {}); }
        @MessagePattern('bill') bill() { this.bus.emit('billed', {}); }
        @GrpcMethod('Desk') ring() { return this.rooms.findFree({}); }
        @Query(() => Stay) stay(@Query('id') id) {}
        @RabbitSubscribe({ exchange: 'hotel', routingKey: 'left' }) left() {}
      }
    gives:
      - subscribe bull queue towels
      - publish bull queue mail
      - rpc-server Keys
      - rpc-server Desk
      - rpc Rooms/findFree
      - subscribe topic paid
      - subscribe reply book
      - subscribe topic bill
      - publish reply bill
      - publish topic billed
      - graphql-server QUERY stay
      - subscribe rabbitmq left exchange hotel
  - file: rooms.ts
    code: |
      import { HttpModule, HttpService } from '@nestjs/axios';
      class Rooms { constructor(private http: HttpService) {} free() { return this.http.get('/free'); } }
      class Keys { constructor(private http: HttpService) {} cut() { return this.http.post('/cut'); } }
      @Module({ imports: [Other, HttpModule.register({ baseURL: 'http://rooms' })], providers: [Rooms] }) class A {}
      @Module({ imports: [HttpModule.registerAsync({ useFactory: () => ({ baseURL: process.env.KEYS_URL }) })], providers: [Keys] }) class B {}
    gives: [call GET http://rooms/free, "call POST ${KEYS_URL}/cut"]
  - file: routes.ts
    code: |
      import { RouterModule } from '@nestjs/core';
      @Controller('keys') class Keys { @Get() all() {} }
      @Module({ controllers: [Keys] }) class Desk {}
      RouterModule.register([{ path: 'hotel', children: [{ path: 'front', children: [{ path: 'desk', module: Desk }] }] }]);
    gives: [route GET /hotel/front/desk/keys]
