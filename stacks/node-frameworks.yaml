format: 1
name: node-frameworks
summary: The routes of LoopBack and Sails.
language: javascript
coverage: partial
why: The routes that Sails and LoopBack make from models are missed.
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
examples:
  - code: |
      import { del } from '@loopback/rest';
      class Pens { @del('/pens/{id}') drop() {} }
    gives: ["route DELETE /pens/{id}"]
  - file: config/routes.js
    code: "module.exports.routes = { 'GET /pens/:id': 'Pens.show', '/inks': { view: 'inks' } };"
    gives: ["route GET /pens/{id}", route ANY /inks]
