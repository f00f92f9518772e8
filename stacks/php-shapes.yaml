format: 1
name: php-shapes
summary: Bodies and queries in Laravel and Symfony, from arrays, resources and public properties.
language: php
coverage: partial
why: Serializer groups and the columns of a model that is returned whole are not read.
rules:
  - match: ["JsonResponse($body, $status?)", "response().json($body, $status?)", "$_:this.json($body, $status?)"]
    answers: {body: $body, status: $status}
shapes:
  fields: public
  result: true
  types:
    string: [string]
    integer: [int]
    number: [float]
    boolean: [bool]
    nothing: [void]
    exchange: [Request]
    plain: [JsonSerializable]
  calls:
    passes: [json_encode, json_decode]
    merges: [array_merge]
    gets: [get, getInt, getBoolean]
    picks: [only]
    implied: [jsonSerialize, toArray]
  request:
    body: [getContent, toArray, json, request]
    query: [query]
    params: [all]
    parameter: [query]
examples:
  - code: |
      <?php
      use Symfony\Component\Routing\Annotation\Route;
      class Tolls {
        #[Route('/tolls', methods: ['GET'])]
        public function show(Request $request): Response {
          return new JsonResponse(['road' => $request->query->get('road'), 'pence' => 250]);
        }
      }
    shapes:
      - "GET /tolls query {road: ?}"
      - "GET /tolls response {pence!: integer, road!: ?}"
