format: 1
name: go-shapes
summary: Bodies and queries in net/http, Gin, Echo, Fiber and chi, by the tags of their structs.
language: go
coverage: partial
why: A type with a MarshalJSON method is open.
rules:
  - match: "@json|avro($tag)"
    wire: {name: 'edit($tag, ",.*", "")'}
  - match: "@form|query|schema|url($tag)"
    wire: {query_name: 'edit($tag, ",.*", "")'}
  - match: "@validate|binding($tag)"
    where: {tag: 'like ^required(,|$)'}
    wire: {required: yes}

  - match: json.NewEncoder($w).Encode($body)
    answers: {to: $w, body: $body}
  - match: $w.Write($body)
    answers: {to: $w, body: $body}
  - match: $w.WriteHeader($status)
    answers: {to: $w, status: $status}
  - match: $enc.Encode($body)
    answers: {to: $enc, body: $body}
  - match: render.JSON($w, $_, $body)
    answers: {to: $w, body: $body}
  - match: $_.JSON|WriteJSON|RespondJSON($w, $status, $body)
    answers: {to: $w, status: $status, body: $body}
  - match: ["$c.Status($status).JSON($body)", "$c.JSON|IndentedJSON|PureJSON|JSONPretty($status, $body)", "$c.JSON($body)"]
    answers: {to: $c, status: $status, body: $body}

  - match: ["$_.Unmarshal|DecodeJSON($data, $t)"]
    takes: {of: $data, type: $t}
  - match: $_.Decode($t, $data.Query())
    takes: {of: $data, from: query, type: $t}
  - match: $_.Decode|Bind($r, $t)
    takes: {of: $r, from: body, type: $t}
  - match: $data.Decode|BindJSON|ShouldBindJSON|ShouldBindBodyWith|ShouldBindBodyWithJSON|BodyParser($t)
    takes: {of: $data, from: body, type: $t}
  - match: $c.Bind|ShouldBind|MustBindWith|ShouldBindWith($t)
    takes: {of: $c, from: params, type: $t}
  - match: $c.BindQuery|ShouldBindQuery|QueryParser($t)
    takes: {of: $c, from: query, type: $t}
shapes:
  fields: capitalised
  any_case: true
  keys_are_values: true
  types:
    string: [string, Time, UUID, ObjectID, URL]
    integer: ["int", int8, int16, int32, int64, "uint*", Duration]
    number: [float32, float64]
    boolean: [bool]
    any: [any, interface]
    nothing: [error]
    map: [map, H, Map, M]
    exchange: [Request, ResponseWriter, Context, Ctx]
    elsewhere: [context.Context]
    failure: [err, "*Err"]
    plain: [Mutex, RWMutex]
  calls:
    passes: ["Marshal", MarshalIndent, ReadAll, NewDecoder, NewEncoder, NewReader, NewBuffer, LimitReader, NewMessageEnvelope, new, make, string, byte]
    lists: [append]
    gets: [Get, Has]
    same: [Bytes]
    shows: [len, TrimSpace]
    lacks: [IsZero]
    checks: ["Valid*", "valid*"]
    custom: [MarshalJSON]
  request:
    within: [Request, Response, Writer, URL]
    body: [Body]
    query: [Query, QueryParams]
    params: [Form, PostForm]
    parameter: [Query, DefaultQuery, GetQuery, QueryArray, GetQueryArray, QueryInt, QueryBool, QueryParam, FormValue]
examples:
  - code: |
      package main
      import ("encoding/json"; "net/http"; "github.com/gin-gonic/gin"; "github.com/go-chi/render")
      type Stage string
      const (
        Raw  Stage = "raw"
        Done Stage = "done"
      )
      type Stamp struct { At time.Time `json:"at"` }
      type Job struct {
        *Stamp
        Stage  Stage             `json:"stage,omitempty" validate:"required"`
        Steps  []struct{ N int } `json:"steps"`
        Labels map[string]string `json:"labels"`
        Key    string            `json:"-"`
        own    int
      }
      type Filter struct { Owner string `form:"by"` }
      func reply(w http.ResponseWriter, status int, v any) {
        w.WriteHeader(status)
        json.NewEncoder(w).Encode(v)
      }
      func add(w http.ResponseWriter, r *http.Request) {
        var job Job
        if json.NewDecoder(r.Body).Decode(&job) != nil {
          reply(w, http.StatusBadRequest, map[string]string{"why": "bad"})
        }
        r.URL.Query().Get("wait")
        reply(w, 201, []Stamp{})
      }
      func put(w http.ResponseWriter, r *http.Request) {
        data, _ := io.ReadAll(r.Body)
        stamp := &Stamp{}
        json.Unmarshal(data, stamp)
        out, _ := json.Marshal(stamp)
        w.Write(out)
      }
      func patch(w http.ResponseWriter, r *http.Request) {
        var f Filter
        var s Stamp
        decoder.Decode(&f, r.URL.Query())
        kit.Decode(r, &s)
        kit.JSON(w, 200, s)
        render.JSON(w, r, s)
        enc := json.NewEncoder(w)
        enc.Encode(s)
      }
      func main() {
        http.HandleFunc("POST /jobs", add)
        http.HandleFunc("PUT /jobs", put)
        http.HandleFunc("PATCH /jobs", patch)
        gin.Default().GET("/count", func(c *gin.Context) {
          var f Filter
          c.ShouldBindQuery(&f)
          c.ShouldBind(&f)
          c.JSON(200, gin.H{"jobs": 3, "by": map[string]any{"day": 1}})
        })
      }
    shapes:
      - "POST /jobs query {wait: ?}"
      - "POST /jobs request {at: string, labels: {*: string}, stage!: done|raw, steps: [{N: integer}]}"
      - "POST /jobs response [{at: string}]"
      - "PUT /jobs request {at: string}"
      - "PUT /jobs response {at: string}"
      - "PATCH /jobs query {by: string}"
      - "PATCH /jobs request {at: string}"
      - "PATCH /jobs response {at: string}"
      - "GET /count query {by: string}"
      - "GET /count response {by!: {day!: integer}, jobs!: integer}"
