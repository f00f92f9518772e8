format: 1
name: node-frameworks
summary: The routes of LoopBack, Sails and Azure Functions.
language: javascript
coverage: partial
why: The routes that Sails and LoopBack make from models are missed, and a function's prefix is taken to be the default.
rules:
  - match: "@$verb:get|post|put|patch|del($path)"
    imports: ["@loopback/*"]
    on: function
    route: {method: 'edit($verb, "^del$", "delete")', path: $path}

  - match: exports.routes = $table
    file: (^|/)config/routes\.js$
    where: {table: object}
    route:
      path: 'item(pairs: $table)["0"]'
      controller: 'edit(item(pairs: $table)["1"], "(Controller)?\.\w+$", "Controller")'
      handler: 'edit(item(pairs: $table)["1"], ".*[./]", "")'

  - match: "app.http($called, methods: $methods?, route: $path?)"
    imports: ["@azure/functions"]
    route: {method: $methods, path: 'join("/api", $path or $called)'}
examples:
  - code: |
      import { del } from '@loopback/rest';
      class Pens { @del('/pens/{id}') drop() {} }
    gives: ["route DELETE /pens/{id}"]
  - file: config/routes.js
    code: "module.exports.routes = { 'GET /pens/:id': 'Pens.show', '/inks': { view: 'inks' } };"
    gives: ["route GET /pens/{id}", route ANY /inks]
  - code: |
      import { app } from '@azure/functions';
      app.http('showPen', { methods: ['GET'], route: 'pens/{id}', handler });
    gives: ["route GET /api/pens/{id}"]
