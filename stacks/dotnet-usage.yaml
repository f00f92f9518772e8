format: 1
name: dotnet-usage
summary: What C# does with results and messages, and how ASP.NET fills its Razor views.
language: csharp
coverage: partial
why: Bindings in XAML and the code within a Blazor component are not followed.
rules:
  - match: "@Body"
    on: param
    wire: {from: body}
  - match: "@Query|AliasAs($name?)"
    on: param
    wire: {from: query, name: $name}
shapes:
  usage:
    typed: true
    extensions: true
    body: ["ReadAs*", "ReadFromJson*", Data]
    envelope: [IsSuccessStatusCode, IsSuccessful, ReasonPhrase, RequestMessage, RoutingKey, BasicProperties, DeliveryTag, MessageId]
    decodes: ["Deserialize*", Parse, ParseAsync, ToObject, GetString]
    passes: [Map, Adapt, List, ObservableCollection, Run, WhenAll]
    wrappers: [RootElement, Span]
    same: [GetString, "GetInt*", GetBoolean, GetDecimal, GetDouble, GetGuid, GetAwaiter, GetResult, GetValueOrDefault]
    gets: [GetProperty, TryGetProperty, GetValue, SelectToken, Value]
    digs: [SelectToken]
    measures: [Count, Length, HasValue, IsNullOrEmpty, IsNullOrWhiteSpace]
    ignores: ["Log*", WriteLine]
    maps: [ContinueWith]
    handlers: [Handle, HandleAsync, Consume, HandleMessageAsync]
    ambient: [ViewBag]
    renders: [View, PartialView]
    model: Model
    body_calls: [AddJsonBody, AddBody, PostJsonAsync, PutJsonAsync, PatchJsonAsync]
    query_calls: [AddQueryParameter, SetQueryParam, SetQueryParams, AppendQueryParam]
    query_puts: [Add]
    encodes: [QueryString.Create, ParseQueryString]
    serialises: ["*Content", JsonContent.Create]
examples:
  - files:
      Controllers/BikesController.cs: |
        using Refit;
        public record Bike(string Frame, int Gears, string Colour);
        public record Order(int Count, string Frame);
        public interface IBikes { [Post("/bikes")] Task<Bike> Add([Body] Order order, [AliasAs("shop")] string shopId); }
        public class BikesController(IBikes bikes, HttpClient http) : Controller {
          public async Task<IActionResult> Details() {
            var bike = await bikes.Add(order, id);
            return View(new Page { Bike = bike });
          }
          public async Task Buy() {
            var reply = await http.PutAsJsonAsync("http://bikes/orders", new Order(2, "steel"));
            var bike = await reply.Content.ReadFromJsonAsync<Bike>();
            Console.WriteLine(bike.Colour);
          }
        }
        public class Page { public Bike Bike { get; set; } }
      Views/Bikes/Details.cshtml: <b>@Model.Bike.Gears</b> mail@Model.Bike.Frame
    reads: ["POST query {shop} sends {Count?, Frame?} reads {gears}", "PUT sends {Count, Frame=steel} reads {colour}"]
