format: 1
name: php-usage
summary: What PHP does with results and messages, and how Twig and Blade are filled.
language: php
coverage: partial
why: Models that a serialiser fills are read by their members' names.
shapes:
  usage:
    body: [getBody, getContents, getContent, toArray, object, collect]
    envelope: [getStatusCode, getHeaders, getHeader, successful, failed]
    decodes: [json_decode]
    passes: [array_values, array_filter, collect, reset, end, current]
    gets: [json, get]
    picks: [data_get, Arr.get, array_column]
    digs: [json, data_get]
    equals: [in_array]
    measures: [count, isset, empty, is_array]
    handlers: [handle, __invoke, execute]
    renders: [render, view]
    body_calls: [withBody]
    query_calls: [withQueryParameters]
examples:
  - files:
      Rota.php: |
        <?php
        use GuzzleHttp\Client;
        function rota(Client $client) {
            $reply = $client->post('http://rota/days', ['json' => ['week' => 1], 'query' => ['team' => $team]]);
            return view('rota.days', ['rota' => json_decode($reply->getBody(), true)]);
        }
      views/rota/days.blade.php: "@foreach ($rota['days'] as $day) {{ $day->name }} @endforeach"
    reads: ["POST query {team} sends {week} reads {days.name}"]
