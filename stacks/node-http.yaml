format: 1
name: node-http
summary: axios, got, ky, superagent, request, jQuery, Angular's and AngularJS's clients, and Node's own.
language: javascript
coverage: strong
why: Instances keep their base address across files; one set by an interceptor is missed.
rules:
  - match: axios.create($options?)
    value: 'http(url: $options.baseURL)'
  - match: ky|got.create|extend($options?)
    value: 'http(url: $options.prefixUrl)'
  - match: $client.defaults.baseURL = $url
    set: {on: $client, url: $url}
  - match: [as AxiosInstance|HttpClient|HttpService|KyInstance|Got, inject(HttpClient)]
    value: http()
  - match:
      - axios|got|ky|superagent|needle|\$http|\$|jQuery.$verb:get|getJSON|post|put|patch|delete|head($url)
      - '"request".$verb:get|post|put|patch|delete|head($url)'
    call: {url: $url.url or $url.uri or $url, method: $verb}
  - match:
      - axios|got|ky|\$http($first, $second?)
      - axios.request($first, $second?)
      - \$|jQuery.ajax($first, $second?)
      - '"request"($first, $second?)'
      - '"request-promise"($first, $second?)'
    call:
      url: join($first.baseURL or $first.baseUrl, $first.url or $first.uri or $first)
      method: $first.method or $first.type or $second.method or GET
  - match: "http|https.get|request($options, hostname|host: $host)"
    call: {url: 'join("http://" + $host, $options.path)', method: $options.method or GET}
  - match: http|https.request($url, $options?)
    call: {url: $url, method: $options.method or GET}
  - match: $client.request|ajax($options)
    call: {client: $client, url: $options.url, method: $options.method or $options.type or GET}
examples:
  - file: api.ts
    code: |
      import axios from 'axios';
      import got from 'got';
      const payments = axios.create({ baseURL: `${process.env.PAYMENTS_URL}/v2` });
      const stock = axios.create();
      stock.defaults.baseURL = 'http://stock';
      export const pay = () => payments.post<Receipt>('/charge', {});
      export const level = (sku: string) => stock.request({ url: `/levels/${sku}`, method: 'head' });
      axios({ baseURL: 'http://tax', url: '/rates', method: 'put' });
      axios.delete('http://tax/rates');
      got.extend({ prefixUrl: 'http://mail' }).get('boxes/new');
    gives:
      - call POST ${PAYMENTS_URL}/v2/charge
      - call HEAD http://stock/levels/{sku}
      - call PUT http://tax/rates
      - call DELETE http://tax/rates
      - call GET http://mail/boxes/new
  - file: museum.service.ts
    code: |
      export class Museum {
        constructor(private backend: HttpClient) {}
        slots() { return this.backend.get<Slot[]>('/visits/slots'); }
      }
    gives: [call GET /visits/slots]
  - code: |
      const http = require('http'), request = require('request');
      http.request({ hostname: 'rota', port: 80, path: '/v1/shifts', method: 'POST' });
      http.request('http://rota/v1/days');
      const options = { uri: 'http://carts/' + id, method: 'DELETE' };
      request(options, done);
      $.ajax({ type: 'post', url: '/api/v1/avatar' });
    gives: [call POST http://rota/v1/shifts, call GET http://rota/v1/days, "call DELETE http://carts/{id}", call POST /api/v1/avatar]
