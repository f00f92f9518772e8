format: 1
name: kiota
summary: The clients that Kiota generates for Java and C#.
language: [java, csharp]
coverage: partial
why: Every operation of a generated client counts as called, and its path is not tied to the adapter's address.
rules:
  - match: ["super($_, $template, $_)", "base($_, $template, $_)"]
    imports: &kiota [com/microsoft/kiota*, Microsoft/Kiota*]
    where: {template: 'like ^\{\+baseurl'}
    mount: {child: $owner, prefix: 'edit($template, "^\{\+baseurl\}|\{?\?.*", "")'}
  - match: RequestInformation($verb, $_, $_)
    imports: *kiota
    route: {method: $verb, outgoing: yes}
  - match: [$_.setBaseUrl($url), $_.BaseUrl = $url]
    imports: *kiota
    where: {url: not literal}
    call: {url: $url}
examples:
  - file: Lids.java
    code: |
      import com.microsoft.kiota.RequestInformation;
      class Lids extends BaseRequestBuilder {
          Lids(Map<String, Object> given, RequestAdapter adapter) { super(adapter, "{+baseurl}/bins/{id}/lids{?size*}", given); }
          RequestInformation toPut() { return new RequestInformation(HttpMethod.PUT, urlTemplate, pathParameters); }
          void wire() { adapter.setBaseUrl(System.getenv("YARD_URL")); }
      }
    gives: ["call PUT {base}/bins/{id}/lids", "call ANY ${YARD_URL}"]
