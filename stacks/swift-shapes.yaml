format: 1
name: swift-shapes
summary: Bodies and queries in Vapor, as Codable writes them.
language: swift
coverage: partial
why: An encode(to:) written by hand is not read.
rules:
  - match: $req.content.decode($t)
    takes: {of: $req, from: body, type: $t}
  - match: $req.query.decode($t)
    takes: {of: $req, from: query, type: $t}
shapes:
  required: true
  result: true
  keys: CodingKeys
  types:
    string: [String, UUID, Date, URL]
    integer: ["Int*", "UInt*"]
    number: [Double, Float, Decimal]
    boolean: [Bool]
    nothing: [Void, HTTPStatus]
    list: [Array, Set]
    map: [Dictionary]
    wrapper: [EventLoopFuture]
    exchange: [Request]
    plain: [Codable, Encodable, Decodable, Content, Equatable, Hashable, Identifiable, Sendable]
  calls:
    same: [self]
    maps: [map, compactMap]
examples:
  - code: |
      import Vapor
      struct Kite: Content {
        let spanWidth: Int
        var tail: [String]?
        var secret = 0
        enum CodingKeys: String, CodingKey { case spanWidth = "span", tail }
      }
      struct Wind: Content { let knots: Int }
      func routes(_ app: Application) { app.post("kites", use: fly) }
      func fly(req: Request) async throws -> Kite {
        let wind = try req.query.decode(Wind.self)
        return try req.content.decode(Kite.self)
      }
    shapes:
      - "POST /kites query {knots!: integer}"
      - "POST /kites request {span!: integer, tail: [string]}"
      - "POST /kites response {span!: integer, tail: [string]}"
