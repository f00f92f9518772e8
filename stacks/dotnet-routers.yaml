format: 1
name: dotnet-routers
summary: The routes of FastEndpoints and ServiceStack, and Nancy's indexed routes.
language: csharp
coverage: partial
why: FastEndpoints' versions, and the routes that ServiceStack makes from a request's name, are missed.
rules:
  - match: $verb:Get|Post|Put|Patch|Delete($paths...)
    where: {self: named configure}
    route: {method: $verb, path: $paths, run: $owner}
  - match: Verbs($first, $second?, $third?, $fourth?)
    where: {self: named configure}
    define: {name: verb, value: [name($first), name($second), name($third), name($fourth)]}
  - match: Routes($paths...)
    where: {self: named configure}
    route: {method: "[verb]", path: $paths, run: $owner}
  - match: Group<$group>()
    where: {self: named configure}
    mount: {child: $owner, prefix: 'provided("endpoint.group." + type_name($group))'}
  - match: Configure($prefix, $block)
    where: {prefix: text, block: function}
    provide: {name: '"endpoint.group." + $class', value: 'join(provided("endpoint.outer." + $class) or "/", $prefix)'}
  - match: type $_ extends SubGroup<$group>()
    provide: {name: '"endpoint.outer." + $name', value: 'provided("endpoint.group." + type_name($group))'}
  - match: $_.Endpoints.RoutePrefix = $path
    prefix: {path: $path}

  # Clients share the types of requests, so a route counts only where a service takes one.
  - match: function Any|Get|Post|Put|Patch|Delete|AnyAsync|GetAsync|PostAsync|PutAsync|PatchAsync|DeleteAsync
    imports: &stack [ServiceStack*]
    provide: {name: '"servicestack." + type_name($param)', value: 'handle(run: $self, name: $name)', adds: yes}
  - match: "@Route($path, Verbs=$verbs?)"
    on: type
    imports: *stack
    route:
      if: 'provided("servicestack." + $name)'
      path: '"~" + $path'
      method: $verbs
      run: item(provided("servicestack." + $name)).run

  - match: $verb:Get|Post|Put|Patch|Delete[$path] = $run
    imports: [Nancy*]
    route: {method: $verb, path: $path, run: $run}
examples:
  - code: |
      class Show : Endpoint<Ask, Pen> { public override void Configure() { Get(Ask.Route); } }
      class Ask { public const string Route = "/pens/{id}"; }
      class Mix : EndpointWithoutRequest { public override void Configure() { Verbs(Http.PUT, Http.PATCH); Routes("/inks"); } }
      class Drop : Endpoint<Ask> { public override void Configure() { Delete("caps"); Group<Staff>(); } }
      class Office : Group { public Office() { Configure("office", endpoint => {}); } }
      class Staff : SubGroup<Office> { public Staff() { Configure("staff", endpoint => {}); } }
      class Cache { void Warm() { Get("pens"); } }
      class Program { static void Main() { app.UseFastEndpoints(c => { c.Endpoints.RoutePrefix = "api"; }); } }
    gives: ["route GET /api/pens/{id}", route PUT /api/inks, route PATCH /api/inks, route DELETE /api/office/staff/caps]
  - code: |
      using ServiceStack;
      [Route("/pens/{Id}", "GET,PUT")] [Route("/pen")] public class OnePen : IReturn<Pen> {}
      [Route("/inks", Verbs = "POST")] public class Mix : IReturnVoid {}
      [Route("/nibs")] public class Elsewhere {}
      public class Shop : Service { public object Any(OnePen asked) => 1; public void Post(Mix asked) {} }
    gives: ["route GET /pens/{Id}", "route PUT /pens/{Id}", route ANY /pen, route POST /inks]
  - code: |
      using Nancy;
      public class Pens : NancyModule { public Pens() : base("/pens") { Get["/{id}"] = given => One(given.id); } }
    gives: ["route GET /pens/{id}"]
