format: 1
name: deprecation
summary: The annotations, options, comments and headers by which code says that a route is going away.
language: [java, kotlin, scala, csharp, python, javascript, go, php, ruby, rust, elixir]
coverage: strong
why: A mark on a whole router, or a header that is set for some paths only, is not read.
rules:
  - match: ["@Deprecated|Obsolete|deprecated(message|note|reason=$says?)"]
    on: [function, type]
    deprecated: {sunset: $says}
  - match: ["@Operation|ApiOperation|extend_schema|swagger_auto_schema|ApiVersion(deprecated: $flag)"]
    where: {flag: named true}
    deprecated: {}
  - match: ["@$_.get|post|put|patch|delete|api_route(deprecated: $flag)"]
    where: {flag: named true}
    deprecated: {}
  - line: {contains: "eprecated", in_comment: true, pattern: '(?:@[dD]eprecated\b|\bDeprecated:)(?:[^\n]*?(?P<says>(?i:sunset|remov\w*|until)[ :a-z]{1,12}\d{4}-\d\d-\d\d))?'}
    deprecated: {sunset: $says}
  - line: {contains: "Sunset", pattern: '[hH]eader[^\n]{0,30}["'']Sunset["''](?:[\]\s,:=>]+["''](?P<day>[\w ,:-]{10,32})["''])?'}
    deprecated: {sunset: $day, header: yes}
  - line: {contains: "Deprecation", pattern: '[hH]eader[^\n]{0,30}["'']Deprecation["'']'}
    deprecated: {header: yes}
examples:
  - file: Pens.java
    code: |
      import org.springframework.web.bind.annotation.*;
      @RestController
      class Pens {
          @Deprecated(since = "2026-01-01")
          @GetMapping("/pens") void list() {}
          @Operation(summary = "One pen", deprecated = true)
          @GetMapping("/pens/{id}") void one() {}
          @Operation(deprecated = false)
          @PostMapping("/pens") void add() {}
          /** @deprecated to be removed on 2027-06-30 */
          @PutMapping("/pens") void replace() {}
          /** @deprecated */
          int count;
          @DeleteMapping("/pens") void clear() {}
      }
      @Deprecated
      @RestController
      class Inks {
          @GetMapping("/inks") void list() {}
      }
    gives:
      - route GET /pens
      - deprecated GET /pens
      - route GET /pens/{id}
      - deprecated GET /pens/{id}
      - route POST /pens
      - route PUT /pens
      - deprecated PUT /pens until 2027-06-30
      - route DELETE /pens
      - route GET /inks
      - deprecated GET /inks
  - file: PensController.cs
    code: |
      using Microsoft.AspNetCore.Mvc;
      [ApiController]
      public class PensController : ControllerBase {
          [HttpGet("/pens")]
          [Obsolete("Use /v2/pens. Removed on 2027-06-30")]
          public string List() { return ""; }
          [HttpGet("/v2/pens")]
          public string All() { return ""; }
      }
    gives: [route GET /pens, deprecated GET /pens until 2027-06-30, route GET /v2/pens]
  - file: pens.js
    code: |
      const app = require('express')()
      /** @deprecated */
      function guard (req, res, next) { next() }
      function ending (req, res, next) { res.setHeader('Sunset', 'Wed, 30 Jun 2027 23:59:59 GMT'); next() }
      /** @deprecated */
      const one = (req, res) => res.end()
      app.get('/pens', ending, (req, res) => res.end())
      app.get('/pens/:id', one)
      app.post('/pens', guard, (req, res) => res.end())
      // @deprecated
      app.put('/pens', (req, res) => res.end())
      app.delete('/pens', (req, res) => {
        res.setHeader('Deprecation', '@1767225600')
      })
    gives:
      - route GET /pens
      - deprecated GET /pens until 2027-06-30
      - route GET /pens/{id}
      - deprecated GET /pens/{id}
      - route POST /pens
      - route PUT /pens
      - deprecated PUT /pens
      - route DELETE /pens
      - deprecated DELETE /pens
  - file: main.go
    code: |
      package main
      import "net/http"
      // list gives all pens.
      //
      // Deprecated: use search.
      func list(w http.ResponseWriter, r *http.Request) {}
      func search(w http.ResponseWriter, r *http.Request) {}
      func main() {
          http.HandleFunc("GET /pens", list)
          http.HandleFunc("GET /search", search)
      }
    gives: [route GET /pens, deprecated GET /pens, route GET /search]
  - file: pens.py
    code: |
      from fastapi import FastAPI
      app = FastAPI()
      @app.get("/pens", deprecated=True)
      @app.get("/v2/pens")
      def pens(): pass
    gives: [route GET /pens, deprecated GET /pens, route GET /v2/pens]
