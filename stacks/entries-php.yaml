format: 1
name: entries-php
summary: Middleware, commands, listeners and message handlers in PHP.
language: php
coverage: partial
why: Middleware is taken to run for every route, since routes name it by an alias.
rules:
  - match: function handle|process
    file: (^|/)Middleware/
    middleware: {otherwise: yes}
  - match: type $_ extends Command|ShouldQueue
    entry: {kind: job}
  - match: function handle|__invoke
    file: (^|/)(Listeners|(Message|Command|Query|Event)?Handlers?)/
    handles: {type: name($param)}
examples:
  - files:
      routes/api.php: |
        <?php
        use Illuminate\Support\Facades\Route;
        Route::post('/sell', function () { event(new Sold()); Count::dispatch(); });
        Route::get('/open', function () {});
      app/Http/Middleware/Door.php: |
        <?php
        class Door { public function handle($request, $next) { Http::get('http://gate/check'); } }
      app/Listeners/Ring.php: |
        <?php
        class Ring { public function handle(Sold $event) { Http::get('http://till/ring'); } }
      app/Jobs/Count.php: |
        <?php
        class Count implements ShouldQueue { public function handle() { Http::get('http://books/count'); } }
    gives:
      - route POST /api/sell
      - route GET /api/open
      - call GET http://gate/check
      - call GET http://till/ring
      - call GET http://books/count
      - reach http://gate/check from GET /api/open, POST /api/sell
      - reach http://till/ring from POST /api/sell
      - reach http://books/count from POST /api/sell, job Count
