format: 1
name: python-shapes
summary: Bodies and queries in FastAPI, Flask and Django, from Pydantic, Django REST framework, marshmallow, JSON Schema and dictionaries.
language: python
coverage: partial
why: Hooks such as to_representation and post_dump are not read.
rules:
  - match: "@$_.get|post|put|patch|delete|api_route(response_model: $t)"
    wire: {type: $t}
  - match: ["@extend_schema|swagger_auto_schema(responses: $t)"]
    wire: {hint: $t}
  - match: ["@extend_schema(request: $t)", "@swagger_auto_schema(request_body: $t)"]
    wire: {takes: $t}
  - match: "@property|cached_property"
    wire: {property: yes}
  - match: "@computed_field"
    wire: {include: yes}
  - match: "ConfigDict(alias_generator: $rule)"
    wire: {naming: name($rule)}
  - match: 'ConfigDict(extra: "forbid")'
    wire: {strict: yes}
  - match: "fields.$_(data_key: $n)"
    form: {name: $n}
  - match: ["type *Serializer", type $_ extends Serializer|ModelSerializer|HyperlinkedModelSerializer]
    wire: {required: yes}

  - match:
      - "Response|JsonResponse|JSONResponse|ORJSONResponse|json_response|make_response($body, status|status_code=$status?)"
      - "Response|JsonResponse|JSONResponse|ORJSONResponse|json_response(data|content=$body?, status|status_code=$status?)"
    answers: {body: $body, status: $status}
  - match: ["validate($data, $t)", "validate(instance: $data, schema: $t)"]
    takes: {of: $data, type: $t}
  - match: $t.load|loads|model_validate|model_validate_json|parse_obj|validate($data)
    takes: {of: $data, type: $t}
  - line: {contains: DEFAULT_PAGINATION_CLASS, pattern: 'DEFAULT_PAGINATION_CLASS\W+[\w.]+\.(?P<pager>\w+)'}
    serializer: {paged: $pager}
  - match: file
    imports: ["djangorestframework_camel_case*"]
    serializer: {keys: camel}
  - line: {contains: CamelCaseJSONRenderer, pattern: 'render\.CamelCaseJSONRenderer'}
    serializer: {keys: camel}
shapes:
  required: true
  keys_are_values: true
  result: true
  root: root
  callable: __call__
  simple: query
  objects: body
  types:
    string: [str, bytes, datetime, date, time, UUID, "*Str", "*Url", String, Str, Text, Email, URL, DateTime, Date, CharField, TextField, EmailField,
      URLField, SlugField, UUIDField, DateField, DateTimeField, TimeField, DurationField, RegexField, FileField, ImageField, HyperlinkedIdentityField,
      HyperlinkedRelatedField, StringRelatedField, CharFilter, isoformat, strftime]
    integer: [int, "*Int", Integer, "*IntegerField", "*AutoField", len]
    number: [float, Float, Decimal, Number, FloatField, NumberFilter]
    boolean: [bool, Bool, Boolean, "*BooleanField", BooleanFilter]
    any: ["*Field", field, Raw, Method, Function, auto_field, Column, mapped_column, "*Filter"]
    nothing: [None]
    failure: [abort, redirect, HTTPException]
    list: [list, List, set, Set, frozenset, Sequence, Iterable, Collection, ListField, ListSerializer]
    map: [dict, Dict, Mapping, OrderedDict, defaultdict, DictField]
    optional: [Optional, NotRequired]
    wrapper: [Annotated, Final, Required, Mapped, Awaitable, Nested, RootModel]
    union: [Union]
    literal: [Literal]
    enum: ["*Enum", "*Choices"]
    plain: [object, BaseModel, Generic, TypedDict, NamedTuple, ABC, Schema, Serializer, SQLModel, Model, FilterSet]
    body: [Body]
    query: [Query]
    elsewhere: [Path, Header, Cookie, File, Form, UploadFile, BackgroundTasks, ClassVar]
    supplied: [Depends, Security]
    exchange: [Request, HttpRequest]
  calls:
    same: [copy, to_dict, dict, model_dump, model_dump_json, model_copy, _asdict, encode, decode, all, filter, order_by, choices, data, validated_data]
    passes: [jsonify, dict, OrderedDict, dumps, loads, list, sorted, tuple, asdict, deepcopy, jsonable_encoder, encode]
    gets: [get, getlist, pop, setdefault]
    puts: [setdefault]
    adds: [append, add]
    merges: [update, extend]
    drops: [pop]
    dumps: [dump, dumps]
    builds: [model_validate, model_construct, parse_obj, from_orm]
    selects: [values, annotate]
    shows: [len, strip]
    checks: ["validate*", "_validate*"]
    custom: [to_representation]
    serializers: [serialize, to_dict, as_dict, to_json]
  options:
    name: [alias, serialization_alias]
    required: [required]
    default: [default, default_factory, missing, load_default]
    default_first: [Field]
    many: [many]
    items: [child]
    values: [choices]
    data: [data]
    method: [SerializerMethodField]
    only_sent: [read_only, dump_only, read_only_fields]
    only_taken: [write_only, load_only, exclude]
    listing: [Meta]
    fields: [fields]
    model: [model]
    exclude: [exclude]
    all: [__all__]
  request:
    global: [request]
    within: [request]
    body: [body, data, json, get_json, get_data, form, POST]
    query: [args, GET, query_params, queryStringParameters]
    status: [statusCode]
  views:
    schema: [get_serializer_class, serializer_class, get_serializer]
    filter: [filterset_class, filter_class]
    filters: [filterset_fields, filter_fields]
    lists: [list]
    reads: [retrieve, destroy]
    writes: [create, update, partial_update]
    pager: pagination_class
    pages: [get_paginated_response]
    parameters: [page_size_query_param]
    enables: {search_fields: search, ordering_fields: ordering}
  declares:
    pagination_class: {count: integer, next: string, previous: string, results: "[]T"}
    pagination_class.query: {page: integer}
    LimitOffsetPagination.query: {limit: integer, offset: integer}
    CursorPagination: {next: string, previous: string, results: "[]T"}
    CursorPagination.query: {cursor: string}
examples:
  - code: |
      from fastapi import FastAPI, Query, Depends
      app = FastAPI()
      T = TypeVar("T")
      class Size(str, Enum):
          small = "s"
          large = "l"
      class Pot(BaseModel):
          model_config = ConfigDict(alias_generator=to_camel, extra="forbid")
          pot_size: Size
          glaze: Literal["blue", "green"] | None = None
          height: int = Field(..., alias="cm")
          marks: list[str] = Field(default_factory=list)
          @computed_field
          @property
          def volume(self) -> float: ...
      class Many(BaseModel, Generic[T]):
          data: list[T]
      @app.post("/pots/{kiln}", response_model=Many[Pot])
      def fire(kiln: int, pot: Pot, heat: Annotated[int, Query(alias="c")], slow: bool = False, user: User = Depends(me)): ...
    shapes:
      - "POST /pots/{kiln} query {c!: integer, slow: boolean}"
      - "POST /pots/{kiln} request {cm!: integer, glaze: blue|green, marks: [string], potSize!: l|s}"
      - "POST /pots/{kiln} response {data!: [{cm!: integer, glaze: blue|green, marks: [string], potSize!: l|s, volume!: number}]}"
  - code: |
      from flask import Flask, jsonify, request
      app = Flask(__name__)
      ORDER = {"type": "object", "properties": {"clay": {"type": "string"}, "kilos": {"type": "integer"}}, "required": ["clay"]}
      class Bag(db.Model):
          def serialize(self):
              out = {"clay": self.clay}
              if self.wet:
                  out["wet"] = True
              return out
      class Label(Schema):
          text = fields.Str(required=True, data_key="words")
      @app.route("/bags", methods=["POST"])
      def order():
          validate(request.get_json(), ORDER)
          if request.args.get("rush"):
              return jsonify(why="no"), 409
          return jsonify(bags=[bag.serialize() for bag in Bag.query.all()]), 201
      @app.route("/labels", methods=["PUT"])
      def label():
          return Label().dump(Label().load(request.json))
    shapes:
      - "POST /bags query {rush: ?}"
      - "POST /bags request {clay!: string, kilos: integer}"
      - "POST /bags response {bags!: [{clay!: ?, wet: boolean}]}"
      - "PUT /labels request {words!: string}"
      - "PUT /labels response {words!: string}"
  - code: |
      from rest_framework import routers, serializers, viewsets
      REST_FRAMEWORK = {"DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination"}
      class Wheel(models.Model):
          speed = models.IntegerField()
      class WheelSerializer(serializers.ModelSerializer):
          owner = serializers.CharField(write_only=True)
          class Meta:
              model = Wheel
              fields = ("id", "speed", "owner")
              read_only_fields = ["id"]
      class Wheels(mixins.ListModelMixin, mixins.CreateModelMixin, viewsets.GenericViewSet):
          serializer_class = WheelSerializer
          def update(self, request, pk):
              checked = WheelSerializer(data=request.data)
              return Response({"spun": True}, status=200)
          @extend_schema(request=WheelSerializer, responses={200: WheelSerializer(many=True)})
          def partial_update(self, request, pk):
              return elsewhere()
          def retrieve(self, request, pk):
              return Response(list(Wheel.objects.values("speed").annotate(worn=Count("id")).order_by("speed")))
      router = routers.SimpleRouter()
      router.register("wheels", Wheels)
    shapes:
      - "GET /wheels query {page: ?, ...}"
      - "GET /wheels response {count: integer, next: string, previous: string, results: [{id: ?, speed: integer}], ...}"
      - "POST /wheels request {owner!: string, speed: integer}"
      - "POST /wheels response {id: ?, speed: integer}"
      - "GET /wheels/{pk} response [{speed!: ?, worn!: ?}]"
      - "PATCH /wheels/{pk} request {owner!: string, speed: integer}"
      - "PATCH /wheels/{pk} response [{id: ?, speed: integer}]"
      - "PUT /wheels/{pk} request {owner!: string, speed: integer}"
      - "PUT /wheels/{pk} response {spun!: boolean}"
  - code: |
      from djangorestframework_camel_case.util import camelize
      from django.urls import path
      RENDERERS = ["djangorestframework_camel_case.render.CamelCaseJSONRenderer"]
      def kiln(request):
          return JsonResponse({"is_hot": True})
      urlpatterns = [path("kiln", kiln)]
    shapes:
      - "ANY /kiln response {isHot!: boolean}"
