format: 1
name: rust-shapes
summary: Bodies and queries in Axum, Actix and Rocket, as serde writes them.
language: rust
coverage: partial
why: Types that a macro declares, and Serialize written by hand, are not read.
rules:
  - match: "@serde(rename: $n)"
    wire: {name: $n}
  - match: "@serde(rename_all: $rule)"
    wire: {naming: $rule}
  - match: "@serde(tag: $tag, content: $content?)"
    wire: {tag: $tag, content: $content}
  - match: "@serde(untagged)"
    wire: {tag: '""'}
  - match: ["@serde(flatten)", "@serde($_, flatten)"]
    wire: {flatten: yes}
  - match: ["@serde(default)", "@serde($_, default)", "@serde(default: $_)", "@serde(skip_serializing_if: $_)"]
    wire: {optional: yes}
  - match: "@serde(skip)"
    wire: {ignore: yes}
  - match: "@serde(skip_serializing)"
    wire: {only: taken}
  - match: "@serde(skip_deserializing)"
    wire: {only: sent}
  - match: ["@serde(try_from: $_)", "@serde(from: $_)", "@serde(into: $_)"]
    wire: {custom: yes}
  - match: "@serde(deny_unknown_fields)"
    wire: {strict: yes}
  - match: HttpResponse.$status().json($body)
    answers: {status: $status, body: $body}
shapes:
  required: true
  result: true
  types:
    string: [String, str, char, Uuid, Url, DateTime, "Naive*", OffsetDateTime, PathBuf]
    integer: [u8, u16, u32, u64, usize, i8, i16, i32, i64, isize]
    number: [f32, f64]
    boolean: [bool]
    failure: [Err]
    list: [Vec, VecDeque, "*Set"]
    map: ["*Map"]
    optional: [Option]
    wrapper: [Result, Box, Arc, Rc, Cow]
    body: ["*Json", "Json*"]
    query: ["*Query"]
    elsewhere: [Path, State, Data, Extension, HeaderMap]
  calls:
    same: [iter, into_iter, collect, clone, unwrap, expect, into_response, into_inner, filter, map_err]
    maps: [map]
    passes: [Ok, Some, Json, json, to_string, to_vec, to_value]
    adds: [push]
    custom: [serialize, deserialize]
examples:
  - code: |
      use axum::{routing::post, Json, Router};
      #[serde(rename_all = "camelCase", deny_unknown_fields)]
      struct Seed {
          seed_name: String,
          #[serde(default)]
          grams: u32,
          #[serde(rename = "lot")]
          batch: Option<Lot>,
          #[serde(flatten)]
          source: Source,
          #[serde(skip)]
          cost: u32,
          #[serde(skip_serializing)]
          pin: String,
          #[serde(skip_deserializing)]
          sown: bool,
      }
      struct Lot(pub String);
      #[serde(tag = "from")]
      enum Source { Shop { till: u8 }, Garden }
      #[serde(untagged)]
      enum Either { One(Season) }
      #[serde(try_from = "Raw")]
      struct Own { a: u8 }
      struct Season { year: u16 }
      async fn sow(Query(season): Query<Season>, Json(seed): Json<Seed>) -> Result<(StatusCode, Json<Vec<Seed>>), Error> { todo!() }
      async fn reap() -> impl Responder { HttpResponse::Ok().json(Season { year: 1 }) }
      fn app() -> Router { Router::new().route("/seeds", post(sow).get(reap)) }
    shapes:
      - "POST /seeds query {year!: integer}"
      - "POST /seeds request {from!: string, grams: integer, lot: string, pin!: string, seedName!: string, till: integer}"
      - "POST /seeds response [{from!: string, grams: integer, lot: string, seedName!: string, sown!: boolean, till: integer}]"
      - "GET /seeds response {year!: integer}"
