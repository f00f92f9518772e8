format: 1
name: entries-javascript
summary: Middleware, timers, emitters, command buses and screens in JavaScript and TypeScript.
language: javascript
coverage: strong
why: An event is matched to its listeners by name alone.
rules:
  - match: $router.use($prefix, $run...)
    where: {prefix: text}
    named: &routers [app, server, api, r, fastify, f, instance, "*app", "v*"]
    middleware: {router: $router, prefix: $prefix, run: $run, ordered: yes}
  - match: $router.use($run...)
    named: *routers
    middleware: {router: $router, run: $run, ordered: yes}
  - match: $router.addHook|ext($_, $run)
    named: *routers
    middleware: {router: $router, run: $run}
  - match: [$_.useGlobalGuards|useGlobalInterceptors|useGlobalPipes($run...), consumer.apply($run...)]
    middleware: {run: $run}
  - match: [setInterval($run), "cron|schedule.schedule|scheduleJob($_, $run)", "CronJob($_, $run)"]
    entry: {kind: job, run: $run}
  - match: "@Cron|Interval|Timeout"
    entry: {kind: job}
  - match: "object(path: $path, component|element|loadComponent: $run)"
    entry: {kind: screen, name: $path, run: $run}
  - match: $_.on|once|addListener($event, $run)
    where: {event: not like ^(error|data|end|close|finish|click|change|message|exit|connect|open|ready)$}
    handles: {name: $event, run: $run}
  - match: "@OnEvent|Process($event)"
    handles: {name: $event}
  - match: $_.emit|emitAsync($event)
    runs: {name: $event}
  - match: $queue.add($job, $_)
    where: {queue: named *queue}
    runs: {name: $job}
  - match: "@CommandHandler|QueryHandler|EventsHandler($message)"
    handles: {type: name($message)}
examples:
  - code: |
      const app = require('express')();
      const shop = require('express').Router();
      const bell = new EventEmitter();
      function signedIn(req, res, next) { fetch('http://gate/check'); next(); }
      function tally() { fetch('http://books/tally'); }
      shop.get('/open', (req, res) => res.end());
      shop.use(signedIn);
      shop.post('/sell', guarded(async (req, res) => bell.emit('sold')));
      app.use('/admin', () => fetch('http://gate/staff'));
      app.get('/admin/keys', (req, res) => stockQueue.add('count', {}));
      app.addHook('onRequest', () => fetch('http://log/seen'));
      app.use('/shop', shop);
      bell.on('sold', tally);
      setInterval(tally, 1000);
      class Stock { @Process('count') count() { fetch('http://stock/count'); } }
    gives:
      - route GET /shop/open
      - route POST /shop/sell
      - route GET /admin/keys
      - call GET http://gate/check
      - call GET http://gate/staff
      - call GET http://books/tally
      - call GET http://log/seen
      - call GET http://stock/count
      - reach http://gate/check from POST /shop/sell
      - reach http://gate/staff from GET /admin/keys
      - reach http://books/tally from POST /shop/sell, job tally
      - reach http://log/seen from GET /admin/keys, GET /shop/open, POST /shop/sell
      - reach http://stock/count from GET /admin/keys
  - file: pens.ts
    code: |
      class Refill {}
      @CommandHandler(Refill)
      class RefillHandler { execute(command: Refill) { fetch('http://inks/refill'); } }
      class Door implements CanActivate { canActivate() { fetch('http://gate/check'); } }
      @Controller('pens')
      class Pens {
        @Post() refill() { this.bus.execute(new Refill()); }
        @Get() list() {}
        @Cron('0 * * * *') sweep() { fetch('http://bins/empty'); }
      }
      class Shelf extends Component { render() { fetch('http://pens/shelf'); } }
      const screens = [{ path: '/shelf', component: Shelf }];
      app.useGlobalGuards(new Door());
    gives:
      - route POST /pens
      - route GET /pens
      - call GET http://inks/refill
      - call GET http://gate/check
      - call GET http://bins/empty
      - call GET http://pens/shelf
      - reach http://inks/refill from POST /pens
      - reach http://gate/check from GET /pens, POST /pens, main
      - reach http://bins/empty from job Pens.sweep
      - reach http://pens/shelf from screen /shelf
