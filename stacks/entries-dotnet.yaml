format: 1
name: entries-dotnet
summary: Middleware, hosted services, Hangfire, Quartz and MediatR in C#.
language: csharp
coverage: strong
why: A request is taken to reach its handler from wherever one is built or handed on.
rules:
  - match: [$_.UseMiddleware<$run>(...), Filters.Add<$run>(...), "$_.AddScheme<$_, $run>(...)"]
    middleware: {run: $run}
  - match: app.Use($run)
    middleware: {run: $run}
  - match: type $_ extends BackgroundService|IHostedService|IJob|IScheduledTask
    entry: {kind: job}
  - match: function OnInitialized|OnInitializedAsync|OnParametersSet|OnParametersSetAsync|OnAfterRenderAsync
    entry: {kind: screen, name: $class}
  - match: RecurringJob.AddOrUpdate($run...)
    entry: {kind: job, run: $run}
  - match: type $_ extends IRequestHandler|INotificationHandler|ICommandHandler|IQueryHandler|IDomainEventHandler|IStreamRequestHandler<$message>()
    handles: {type: name($message)}
examples:
  - code: |
      [ApiController]
      [Route("pens")]
      public class PensController : ControllerBase {
          [HttpPost] public Task Sell(SellPen command) => mediator.Send(command);
          [HttpGet] public Task List() => mediator.Send(new ListPens());
      }
      public class SellHandler(HttpClient http) : IRequestHandler<SellPen, bool> {
          public Task Handle(SellPen command) => Ring();
          private Task Ring() => http.GetAsync("http://till/ring");
      }
      public class Door(HttpClient http) { public Task InvokeAsync(HttpContext context) => http.GetAsync("http://gate/check"); }
      public class Sweeper(HttpClient http) : BackgroundService { protected override Task ExecuteAsync() => http.GetAsync("http://bins/empty"); }
      public class Shelf(HttpClient http) { Task OnInitializedAsync() => http.GetAsync("http://pens/shelf"); }
      public class Startup {
          HttpClient http;
          public void Configure(IApplicationBuilder app) {
              app.UseMiddleware<Door>();
              app.Use((context, next) => http.GetAsync("http://log/seen"));
              RecurringJob.AddOrUpdate("count", () => http.GetAsync("http://books/count"), Cron.Daily);
          }
      }
    gives:
      - route POST /pens
      - route GET /pens
      - call GET http://till/ring
      - call GET http://gate/check
      - call GET http://bins/empty
      - call GET http://log/seen
      - call GET http://books/count
      - call GET http://pens/shelf
      - reach http://pens/shelf from screen Shelf
      - reach http://till/ring from POST /pens
      - reach http://gate/check from GET /pens, POST /pens
      - reach http://bins/empty from job Sweeper
      - reach http://log/seen from GET /pens, POST /pens
      - reach http://books/count from job
