format: 1
name: entries-jvm
summary: Filters, schedules, application events and screens in Java and Kotlin.
language: [java, kotlin]
coverage: strong
why: A filter is taken to run for every route, whatever paths it is registered for.
rules:
  - match: type $_ extends Filter|HttpFilter|OncePerRequestFilter|GenericFilterBean|WebFilter|ContainerRequestFilter|HandlerInterceptor|HandlerInterceptorAdapter|Authenticator|AuthenticationProvider|HttpServerFilter
    imports: ["*servlet*", "*ws/rs*", "*springframework*", "*dropwizard*", "*micronaut*"]
    middleware: {run: $self}
  - match: ["@Scheduled|Schedule", type $_ extends Job|QuartzJobBean|Tasklet|TimerTask|CoroutineWorker]
    entry: {kind: job}
  - match: $_.scheduleAtFixedRate|scheduleWithFixedDelay($run)
    entry: {kind: job, run: $run}
  - match: ["@PostConstruct|PreDestroy", type $_ extends CommandLineRunner|ApplicationRunner|InitializingBean]
    entry: {kind: main}
  - match: type $_ extends Activity|AppCompatActivity|ComponentActivity|FragmentActivity|Fragment
    entry: {kind: screen}
  - match: "@EventListener|TransactionalEventListener|Subscribe|CommandHandler|QueryHandler"
    on: function
    handles: {type: name($param)}
  - match: "@Observes|ObservesAsync"
    on: param
    handles: {type: name($type)}
    examples:
      - file: Pens.java
        code: |
          import jakarta.ws.rs.*;
          @Path("/pens") class Pens {
              @POST void sell() { sold.fire(new Sold()); }
              @GET void list() {}
          }
          class Books {
              RestTemplate rest;
              void count(@Observes Sold sold) { rest.getForObject("http://books/count", String.class); }
          }
        gives: [route POST /pens, route GET /pens, call GET http://books/count, reach http://books/count from POST /pens]
  - match: type $_ extends ApplicationListener<$event>()
    handles: {type: name($event)}
examples:
  - file: Pens.java
    code: |
      import org.springframework.web.bind.annotation.*;
      @RestController
      class Pens {
          Till till;
          @PostMapping("/pens") void sell() { events.publishEvent(new Sold()); till.ring(); }
          @GetMapping("/pens") void list() { events.publishEvent(new Seen()); }
      }
      interface Till { void ring(); }
      @Service
      class RemoteTill implements Till {
          RestTemplate rest;
          public void ring() { rest.getForObject("http://till/ring", String.class); }
          @EventListener void count(Sold sold) { rest.getForObject("http://books/count", String.class); }
          @Scheduled(fixedRate = 5) void close() { ring(); }
          @PostConstruct void open() { rest.getForObject("http://till/open", String.class); timer.scheduleAtFixedRate(this::ring, 1, 1); }
      }
      class Door extends OncePerRequestFilter { RestTemplate rest; void doFilterInternal() { rest.getForObject("http://gate/check", String.class); } }
      class Eye implements ApplicationListener<Seen> { RestTemplate rest; public void onApplicationEvent(Seen seen) { rest.getForObject("http://log/seen", String.class); } }
      class Shelf extends Fragment { RestTemplate rest; void onResume() { rest.getForObject("http://pens/shelf", String.class); } }
    gives:
      - route POST /pens
      - route GET /pens
      - call GET http://till/ring
      - call GET http://till/open
      - call GET http://books/count
      - call GET http://gate/check
      - call GET http://log/seen
      - call GET http://pens/shelf
      - reach http://till/ring from POST /pens, job RemoteTill.close, job RemoteTill.ring
      - reach http://till/open from main
      - reach http://books/count from POST /pens
      - reach http://gate/check from GET /pens, POST /pens
      - reach http://log/seen from GET /pens
      - reach http://pens/shelf from screen Shelf
