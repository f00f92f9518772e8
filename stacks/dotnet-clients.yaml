format: 1
name: dotnet-clients
summary: Refit, RestEase, RestSharp, Flurl, SignalR and Dapr's service invocation.
language: csharp
coverage: strong
why: An address that a message handler sets is missed.
rules:
  - match: "@$verb:Get|Post|Put|Patch|Delete|Head($path?)"
    on: function
    route: {method: $verb, path: 'edit($path, "\?.*", "")', outgoing: yes}
  - match:
      - "$_.AddRefitClient<$for>(...).ConfigureHttpClient(BaseAddress: $base)"
      - RestService|RestClient.For<$for>($base)
    base: {for: name($for), url: $base}
  - match: ["RestClient|RestClientOptions|FlurlClient($base?)", as RestClient|IRestClient|IFlurlClient]
    value: 'http(url: $base)'
  - match: RestRequest($path, Method=$verb)
    value: 'with($path, method: $verb)'
  - match: RestRequest($path)
    value: 'with($path, method: "GET")'
  - match: $client.Execute|ExecuteAsync($request)
    where: {request: named *req*}
    call: {client: $client, url: $request, method: $request.method}
  - match: $client.$verb:ExecuteGet|ExecutePost|ExecutePut|ExecuteGetAsync|ExecutePostAsync|ExecutePutAsync|GetJsonAsync|PostJsonAsync|PutJsonAsync($request)
    imports: [RestSharp*]
    call: {client: $client, url: $request, method: 'edit($verb, "^Execute", "")'}
  - match: $url.AppendPathSegment|AppendPathSegments($parts...)
    value: join($url, $parts...)
  - match: $url.Request($parts...)
    imports: [Flurl*]
    value: join($url, $parts...)
  - match: ["$url.$verb:GetJsonAsync|PostJsonAsync|PutJsonAsync|PatchJsonAsync|PostUrlEncodedAsync(...)", "$url.$verb:GetAsync|GetStringAsync|PostAsync|DeleteAsync()"]
    imports: [Flurl*]
    call: {url: $url, method: $verb}
  - match: HubConnectionBuilder().WithUrl($url)
    call: {url: $url}
  - match: $_.CreateInvokeHttpClient($app)
    value: 'http(url: discover($app), resolves: yes)'
  - match: $_.InvokeMethodAsync|CreateInvokeMethodRequest($verb, $app, $path)
    where: {verb: named get|post|put|patch|delete}
    call: {url: 'join(discover($app), $path)', method: $verb}
  - match: $_.InvokeMethodAsync|CreateInvokeMethodRequest($app, $path)
    call: {url: 'join(discover($app), $path)', method: POST}
examples:
  - code: |
      using Flurl.Http;
      services.AddRefitClient<IHats>().ConfigureHttpClient(c => c.BaseAddress = new Uri("http://hats/api"));
      var rest = new RestClient("http://caps");
      await rest.ExecuteAsync(new RestRequest("caps/{id}", Method.Delete));
      await rest.ExecuteAsync(new RestRequest("caps"));
      await "http://felt".AppendPathSegments("rolls", id).GetJsonAsync<Roll>();
      await new FlurlClient("http://felt").Request("scraps").DeleteAsync();
      new HubConnectionBuilder().WithUrl("http://news/hub").Build();
      await DaprClient.CreateInvokeHttpClient("pins").GetAsync("/pins");
      await dapr.InvokeMethodAsync<Band>(HttpMethod.Get, "bands", "bands/new");
      await dapr.InvokeMethodAsync("bands", "cut", band);
      public interface IHats
      {
          [Get("/hats/{id}?size={size}")]
          Task<Hat> One(int id, int size);
      }
    gives:
      - call GET http://hats/api/hats/{id}
      - call DELETE http://caps/caps/{id}
      - call GET http://felt/rolls/{id}
      - call DELETE http://felt/scraps
      - call ANY http://news/hub
      - call GET http://caps/caps
      - call GET ${service:pins}/pins
      - call GET ${service:bands}/bands/new
      - call POST ${service:bands}/cut
  - code: 'using RestSharp; new RestClient("http://caps").ExecutePostAsync(new RestRequest("caps"));'
    gives: [call POST http://caps/caps]
