format: 1
name: jvm-shapes
summary: Bodies and queries in Spring, JAX-RS, Micronaut and Ktor, as Jackson, Gson, Moshi and kotlinx write them.
language: [java, kotlin, groovy]
coverage: partial
why: Custom serialisers, mix-ins and views are not read.
settings:
  - {role: json-naming, key: [spring.jackson.property-naming-strategy, quarkus.jackson.property-naming-strategy, jackson.property-naming-strategy]}
rules:
  - match: "@JsonProperty(value=$n?, required: $r?)"
    wire: {name: $n, required: $r, include: yes}
  - match: "@JsonProperty(access: $a)"
    where: {a: named *read_only}
    wire: {only: sent}
  - match: "@JsonProperty(access: $a)"
    where: {a: named *write_only}
    wire: {only: taken}
  - match: ["@SerializedName|SerialName|JsonGetter|JsonSetter|JsonbProperty(value=$n)", "@Json(name: $n)"]
    wire: {name: $n}
  - match: "@JsonIgnore|JsonbTransient|JsonBackReference(value=$v?)"
    wire: {ignore: $v or yes}
  - match: "@Transient"
    imports: ["kotlinx/serialization*"]
    wire: {ignore: yes}
  - match: "@JsonIgnoreProperties(value=$names)"
    wire: {omit: $names}
  - match: "@JsonNaming(value=$rule)"
    wire: {naming: $rule}
  - match: "@JsonUnwrapped|JsonAnyGetter"
    wire: {flatten: yes}
  - match: "@JsonSerialize|JsonDeserialize(using: $_)"
    on: type
    wire: {custom: yes}
  - match: "@JsonValue"
    wire: {value: yes}
  - match: "@JsonCreator"
    wire: {creator: yes}
  - match: "@JsonTypeInfo(property: $p?)"
    wire: {tag: $p, subtypes: yes}
  - match: "@Data|Getter|Value|JsonAutoDetect"
    on: type
    wire: {fields: yes}
  - match: "@Getter"
    on: field
    wire: {include: yes}
  - match: "@NotNull|NotBlank|NotEmpty"
    on: [field, param, function]
    imports: ["javax/validation*", "jakarta/validation*", "org/hibernate/validator*"]
    wire: {required: yes}

  - match: "@RequestBody|Body"
    on: param
    wire: {from: body}
  - match: "@RequestParam(value|name=$n?, required: $r?, defaultValue: $d?)"
    where: {r: not named false, d: not given}
    wire: {from: query, name: $n, required: typed}
  - match: "@RequestParam(value|name=$n?)"
    wire: {from: query, name: $n, lenient: yes}
  - match: "@QueryParam|QueryValue|RestQuery(value=$n?)"
    wire: {from: query, name: $n, lenient: yes}
  - match: "@DefaultValue"
    wire: {optional: yes}
  - match: "@BeanParam|ModelAttribute|ParameterObject"
    wire: {from: query}
  - match: "@PathVariable|PathParam|RequestHeader|HeaderParam|CookieValue|CookieParam|Auth|AuthenticationPrincipal|RequestPart|RequestAttribute|FormParam|Suspended"
    wire: {from: elsewhere}
  - match: "@Context"
    wire: {from: exchange}
  - match: "@GET|POST|PUT|PATCH|DELETE"
    on: function
    wire: {from: body, result: yes}
  - match: "@GetMapping|PostMapping|PutMapping|PatchMapping|DeleteMapping|RequestMapping|Get|Post|Put|Patch|Delete"
    on: function
    wire: {from: query, simple: query, result: yes}
  # What the documentation says counts only where the code says nothing.
  - match: "@Operation|ApiResponse(responses: [$_(responseCode: $code, content: $_(schema: $_(implementation: $t)))])"
    where: {code: like ^2}
    wire: {hint: $t}

  - match: "$_:Response|ResponseEntity|HttpResponse|ServerResponse.$status:ok|accepted|noContent|badRequest|notFound|serverError|internalServerError|unprocessableEntity($body?)"
    answers: {status: $status, body: $body}
  - match: "$_:Response|ResponseEntity|HttpResponse|ServerResponse.$status:created|seeOther|temporaryRedirect(...)"
    answers: {status: $status}
  - match: ["$_:Response|ResponseEntity|HttpResponse|ServerResponse.status($status)", "status($status)"]
    answers: {status: $status, outside: yes}
  - match: ["ResponseEntity($body, $_, $status)", "ResponseEntity($body, $status)", "ResponseEntity($status)"]
    answers: {status: $status, body: $body}
  - match: $reply.entity|body|bodyValue($body)
    answers: {on: $reply, body: $body}
  - match: ["$call.respond($status, $body)", "$call.respond($body)"]
    answers: {to: $call, status: $status, body: $body}
  - match: $call.receive<$t>()
    takes: {of: $call, from: body, type: $t}
  - match: $_.readValue|treeToValue|convertValue|fromJson($data, $t)
    takes: {of: $data, type: $t}
  - match: $_:Map|ImmutableMap|Collections.of|singletonMap($all...)
    form: {of: pairs($all)}

  - match: $_.setPropertyNamingStrategy|propertyNamingStrategy($rule)
    imports: ["org/springframework/context/annotation*", "io/dropwizard/*setup*"]
    serializer: {naming: $rule}
shapes:
  getters: true
  types:
    string: [String, CharSequence, char, Char, Character, UUID, URI, URL, Date, Instant, Duration, LocalDate, LocalTime, LocalDateTime,
      ZonedDateTime, OffsetDateTime, DateTime, Timestamp, Locale, ZoneId, Currency]
    integer: [int, long, short, Int, Integer, Long, Short, BigInteger, AtomicLong, AtomicInteger]
    number: [float, double, Float, Double, BigDecimal, Number]
    boolean: [boolean, Boolean]
    any: [Object, Any, JsonNode]
    nothing: [void, Void, Unit]
    list: ["*List", "*Set", Collection, Iterable, Array, Stream, Flux, Flow, Sequence, Multi]
    map: ["*Map", ObjectNode, JSONObject, JsonObject]
    optional: [Optional]
    wrapper: [ResponseEntity, HttpEntity, HttpResponse, RestResponse, Mono, Uni, Single, CompletableFuture, CompletionStage, Future, Callable,
      DeferredResult, Provider, Supplier, Lazy, EntityModel, Resource, Message]
    exchange: [HttpServletRequest, HttpServletResponse, UriInfo, ServerRequest, ApplicationCall, WebRequest]
    elsewhere: [Principal, Authentication, Model, BindingResult, Errors, MultipartFile, HttpSession, HttpHeaders]
    plain: [Serializable, Comparable, Cloneable, Object, Parcelable]
  calls:
    same: [class, java, stream, parallelStream, filter, sorted, sortedBy, sortedWith, distinct, limit, skip, peek, collect, toList, toSet, toMutableList,
      asSequence, reversed, orElseThrow, get, join, build, builder, toBuilder, block, also, apply, takeIf, copy, values, iterator, getBytes, toString]
    item: [findFirst, findAny, first, firstOrNull, last, single, find, next, getFirst]
    maps: [map, flatMap, mapNotNull, thenApply, thenCompose, let, convertValue]
    maps_items: [forEach]
    otherwise: [orElse, orElseGet, or, defaultIfEmpty]
    counts: [size, count, length]
    passes: [ok, Optional.of, Optional.ofNullable, ResponseEntity.of, Mono.just, completedFuture, requireNonNull, copyOf, unmodifiableList,
      writeValueAsString, writeValueAsBytes, valueToTree, readTree, toJson, encodeToString, withPayload, toBinary]
    lists: [List.of, Set.of, Stream.of, ImmutableList.of, asList, singletonList, emptyList, listOf, setOf, mutableListOf, newArrayList]
    gets: [get, getFirst, getOrDefault, path, has, hasNonNull]
    puts: [put, putIfAbsent, set]
    adds: [add]
    merges: [addAll, putAll]
    lacks: [isEmpty, isBlank, isNull, isNullOrEmpty, isNullOrBlank]
    shows: [isPresent, hasText, hasLength, isNotBlank, isNotEmpty, trim]
    checks: ["validate*"]
    drops: [remove]
    builds: [builder, newBuilder]
    finds: [findById, findOne, findByIdOrNull, getById, getOne, save, saveAndFlush, insert]
    finds_all: [findAll, findAllById, saveAll]
  request:
    within: [request]
    query: [getQueryParameters, queryParameters, queryParams]
    parameter: [getParameter, queryParam]
  declares:
    Page: &page
      content: "[]T"
      empty: boolean
      first: boolean
      last: boolean
      number: integer
      numberOfElements: integer
      pageable: PageRequested
      size: integer
      sort: SortDone
      totalElements: integer
      totalPages: integer
    PageImpl: *page
    PageRequested: {offset: integer, pageNumber: integer, pageSize: integer, paged: boolean, sort: SortDone, unpaged: boolean}
    SortDone: {empty: boolean, sorted: boolean, unsorted: boolean}
    Pageable: {page: integer, size: integer, sort: "[]string"}
examples:
  - code: |
      import jakarta.validation.constraints.NotBlank;
      import org.springframework.web.bind.annotation.*;
      @RestController
      class Loans {
        @PostMapping("/loans")
        ResponseEntity<Loan> lend(@RequestBody Wish wish, @RequestParam("dry_run") boolean dry, @RequestParam(required = false) Integer days,
            @RequestHeader String trace, @ModelAttribute Paging paging) { return null; }
      }
      @JsonSerialize(using = Own.class) class Stamp {}
      @Data class Paging { private int from; }
      class Wish {
        @JsonCreator Wish(@JsonProperty(value = "isbn", required = true) String book) {}
        @NotBlank @Getter private String reader;
        @JsonProperty(access = Access.WRITE_ONLY) private String pin;
        @JsonProperty(access = Access.READ_ONLY) private String stamp;
      }
      @JsonNaming(SnakeCaseStrategy.class) @JsonIgnoreProperties({"hidden"})
      class Loan extends Entity<Long> {
        private State loanState;
        public State getLoanState() { return loanState; }
        public int getHidden() { return 0; }
        @JsonIgnore public String getSecret() { return ""; }
        @JsonUnwrapped public Due due;
        public List<Fee> fees;
      }
      class Entity<K> { public K id; }
      class Due { @SerializedName("due") private Instant at; }
      @JsonTypeInfo(use = Id.NAME, property = "kind") abstract class Fee { public int pence; }
      class LateFee extends Fee { public int days; }
      enum State {
        OUT("out"), BACK("back");
        @JsonValue final String text;
        State(String text) { this.text = text; }
      }
    shapes:
      - "POST /loans query {days: integer, dry_run!: boolean, from: integer}"
      - "POST /loans request {isbn!: string, pin: string, reader!: string}"
      - "POST /loans response {due: string, fees: [{days: integer, kind!: string, pence: integer}], id: integer, loan_state: back|out}"
  - code: |
      import io.dropwizard.core.setup.Environment;
      import jakarta.ws.rs.*;
      @Path("/shelves")
      class Shelves {
        void run(Environment e) { e.getObjectMapper().setPropertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE); }
        Optional<Row> find() { return null; }
        @GET
        public Response list(@QueryParam("room") @DefaultValue("a") String room, @Context UriInfo uri) {
          uri.getQueryParameters().getFirst("floor");
          return find().map(row -> Response.ok(Map.of("shelf", row.toShelf(), "count", 1)).build())
              .orElse(Response.status(NOT_FOUND).entity(Map.of("why", "none")).build());
        }
        @POST
        public Response add(String text) { return Response.created(uri).entity(mapper.readValue(text, Shelf.class)).build(); }
        @PUT
        @Operation(responses = {@ApiResponse(responseCode = "200", content = @Content(schema = @Schema(implementation = Shelf.class)))})
        public Response swap() { return elsewhere.swap(); }
        @DELETE
        public Object drop() { return new ResponseEntity<>(new Shelf(1), HttpStatus.OK); }
      }
      class Row { Shelf toShelf() { return null; } }
      record Shelf(int bookCount) {}
    shapes:
      - "GET /shelves query {floor: ?, room: string}"
      - "GET /shelves response {count!: integer, shelf!: {book-count: integer}}"
      - "POST /shelves request {book-count: integer}"
      - "POST /shelves response {book-count: integer}"
      - "PUT /shelves response {book-count: integer}"
      - "DELETE /shelves response {book-count: integer}"
  - file: Routes.kt
    code: |
      import io.ktor.server.routing.*
      import kotlinx.serialization.*
      data class Note(@SerialName("note_text") val text: String, val tags: List<String> = emptyList(), @Transient val draft: Boolean, val by: String?)
      fun Route.notes() {
        post("/notes") {
          val note = call.receive<Note>()
          call.respond(HttpStatusCode.Created, Note("a"))
        }
      }
    shapes:
      - "POST /notes request {by: string, note_text!: string, tags: [string]}"
      - "POST /notes response {by: string, note_text!: string, tags!: [string]}"
