format: 1
name: node-usage
summary: What JavaScript and TypeScript do with results and messages, in promises, RxJS, React, Vue, Angular and Express's views.
language: javascript
coverage: partial
why: A value that passes through a store such as Redux is followed no further.
rules:
  - match: ["memo|forwardRef|observer|withRouter|injectIntl($component)", "React.memo|forwardRef($component)"]
    value: $component
shapes:
  usage:
    body: [responseJSON, responseText, response, _data, Payload, arrayBuffer]
    decodes: [JSON.parse, parseJSON, fromJson, unmarshall]
    passes: [Promise.allSettled, resolve, of, from, firstValueFrom, lastValueFrom, forkJoin, combineLatest, toSignal, clone, String,
      Number, decode,
      "camel*", "snake*", "decamelize*", toUtf8, sortBy, orderBy, uniq, uniqBy, compact, flatten, head, first, last, pickBy, omit, omitBy,
      ref, shallowRef,
      reactive, unref, useState, useRef, useContext, call, toJS, Set]
    wrappers: [$promise]
    holds: {useQuery: data, useSuspenseQuery: data, useMutation: data, useSWR: data, useAsyncData: data, ref: value, shallowRef: value,
      useRef: current,
      safeParse: data, validate: value}
    envelope: [topic, partition, offset, messageId, MessageId, receiptHandle, ReceiptHandle, MessageAttributes, fields, properties]
    keeps: [pick]
    gets: [get]
    picks: [get]
    digs: [get]
    values: [Object.values, _.values]
    entries: [Object.entries]
    puts: [set]
    adds: [next, emit]
    assigns: [Object.assign, extend, merge, assign]
    equals: [indexOf]
    measures: [length, isArray, isEmpty, Boolean, hasOwnProperty]
    hands: [pipeTo]
    maps: [switchMap, mergeMap, concatMap, exhaustMap, spread, mapValues]
    folds: [reduce]
    pipes: [pipe]
    handlers: [then, next, success, onSuccess, eachMessage, eachBatch, handleMessage, handleMessageBatch, handle, handler, process,
      onMessage]
    applies: [call, apply]
    states: [useState]
    ambient: [req, locals, session, $scope, $rootScope, window]
    shown: [locals, $scope, $rootScope]
    per_file: [$scope]
    renders: [render, view, renderFile]
    boxes: [value]
    attributes: props
    stores: {setState: state}
    provides: {Provider: value}
    body_calls: [send]
    query_calls: [query]
    query_puts: [set, append]
    encodes: [URLSearchParams, HttpParams, qs.stringify, querystring.stringify, queryString.stringify, param]
    serialises: [FormData, stringify]
examples:
  - file: Hat.jsx
    code: |
      const Brim = memo(({ hat }) => <i>{hat.brim}</i>);
      export const Hat = async () => <Brim hat={await (await fetch('http://hats/hats/1')).json()} />;
    reads: ["GET reads {brim}"]
  - files:
      client.js: |
        const axios = require('axios');
        class Hat { constructor(raw) { this.brim = raw.brim_cm; this.maker = raw.maker; } }
        exports.find = (id) => axios.get(`http://hats/hats/${id}`).then((reply) => new Hat(reply.data));
        exports.stock = () => fetch('http://hats/stock', { method: 'POST', body: JSON.stringify({ shop: { town: 'Ely' } }) }).then((r) => r.json());
      page.js: |
        const client = require('./client');
        exports.show = async (req, res) => {
          const [hat, stock] = await Promise.all([client.find(1), client.stock()]);
          for (const { size, state } of stock.rows) {
            switch (state) { case 'low': case 'gone': console.log(size, req.user.name); }
          }
          res.render('hats/one', { hat });
        };
      views/hats/one.njk: "{% for town in hat.maker.towns %}{{ town.name }}{% endfor %} {{ shop.name }}"
      views/other.njk: "{{ hat.maker.age }}"
    reads:
      - GET reads {brim_cm, maker.towns.name}
      - POST sends {shop, shop.town=Ely} reads {rows.size, rows.state=gone|low}
  - files:
      hats.service.ts: |
        export class Hats {
          constructor(private http: HttpClient) {}
          list(page: number) {
            return this.http.get<Page>('http://hats/hats', { params: new HttpParams().set('page', page) }).pipe(map((all) => all.data));
          }
        }
      list.component.ts: |
        import { Hats } from './hats.service';
        export class List {
          constructor(private hats: Hats) {}
          load() { this.hats.list(1).subscribe({ next: (rows) => { this.rows = rows; }, error: (why) => alert(why.message) }); }
        }
      list.component.html: <li *ngFor="let row of rows" [title]="row.felt.name">{{ row.size | number }}</li>
    reads: ["GET query {page} reads {data.felt.name, data.size} escapes {data.felt.name}"]
  - code: |
      $.getJSON('http://hats/hats', { sort: 'size' }, (data) => show(data.status, data.data.length > 0));
      $.ajax({ url: 'http://hats/hats', type: 'PUT', data: { size }, success(hat) { hat.id; } });
    reads: ["GET query {sort=size} reads {data, status} escapes {status}", "PUT sends {size} reads {id}"]
