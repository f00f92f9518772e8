format: 1
name: aspnet
summary: ASP.NET controllers and minimal APIs.
language: csharp
coverage: strong
why: Attribute routes, inherited prefixes and route groups are joined.
rules:
  - match: type *Controller
    define: {name: controller, value: $stem}
  - match: "@Route|RoutePrefix(template=$path)"
    on: type
    mount: {prefix: $path}
  - match: "@$verb:HttpGet|HttpPost|HttpPut|HttpPatch|HttpDelete|HttpHead(template=$path?)"
    without: "@Route"
    define: {name: action, value: $name}
    route: {method: $verb, path: 'edit($path, "^/", "~/")'}
  - match: "@Route(template=$path)"
    on: function
    with: "@$verb:HttpGet|HttpPost|HttpPut|HttpPatch|HttpDelete|HttpHead"
    define: {name: action, value: $name}
    route: {method: $verb, path: 'edit($path, "^/", "~/")'}
  - match: as IEndpointRouteBuilder|WebApplication|RouteGroupBuilder
    value: router()
  - match: $router.MapGroup($prefix)
    named: ["*"]
    value: router()
    mount: {router: $router, prefix: $prefix, child: $value}
  - match: $router.$verb:MapGet|MapPost|MapPut|MapPatch|MapDelete($path, $handler)
    named: ["*"]
    route: {router: $router, method: $verb, path: $path, handler: name($handler)}
examples:
  - code: |
      [Route("api/[controller]")]
      public abstract class ApiController : ControllerBase {}

      public class LockersController : ApiController
      {
          [HttpPut("{id:int}/holder")]
          public IActionResult Assign(int id) => NoContent();

          [HttpGet, Route("/status/[action]")]
          public IActionResult Free() => Ok();
      }

      public static class Towels
      {
          public static void MapTowels(this IEndpointRouteBuilder app) => app.MapGroup("towels").MapPost("/{id}", Wash);
      }
    gives: ["route PUT /api/Lockers/{id}/holder", route GET /status/Free, "route POST /towels/{id}"]
