format: 1
name: php-shapes
summary: Bodies and queries in Laravel and Symfony, from arrays, resources and public properties.
language: php
coverage: partial
why: Serializer groups, rules joined by bars, and the columns of a model that is returned whole are not read.
rules:
  - match: ["JsonResponse($body, $status?)", "response().json($body, $status?)", "$_:this.json($body, $status?)"]
    answers: {body: $body, status: $status}
  - match: type $_ extends JsonResource
    wire: {content: data}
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
    gets: [get, getInt, getBoolean, input]
    rules: [validate, rules]
    picks: [only]
    implied: [jsonSerialize, toArray]
  request:
    body: [getContent, toArray, json, request]
    query: [query]
    params: [all, input, validated]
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
  - files:
      routes/api.php: |
        <?php
        use Illuminate\Support\Facades\Route;
        Route::post('/gates', [GateController::class, 'store']);
        Route::put('/gates', [GateController::class, 'update']);
      app/GateController.php: |
        <?php
        class GateController {
          public function store(Request $request) {
            $request->validate(['lane' => ['required', 'integer'], 'arms.*.length' => ['required']]);
            return response()->json(['open' => $request->input('open')], 201);
          }
          public function update(ChangeGate $request) { return new GateResource(Gate::first()); }
        }
        class ChangeGate extends FormRequest { public function rules(): array { return ['lane' => 'nullable']; } }
        class GateResource extends JsonResource { public function toArray($request): array { return ['lane' => $this->lane]; } }
    shapes:
      - "POST /api/gates request {arms: [{length!: ?}], lane!: ?, open: ?}"
      - "POST /api/gates response {open!: ?}"
      - "PUT /api/gates request {lane: ?}"
      - "PUT /api/gates response {data!: {lane!: ?}}"
