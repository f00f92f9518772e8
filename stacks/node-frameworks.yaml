format: 1
name: node-frameworks
summary: The routes of LoopBack, Feathers and Sails.
language: javascript
coverage: partial
why: The routes that Sails and LoopBack make from models, and those of Feathers' database adapters, are missed.
rules:
  - match: "@$verb:get|post|put|patch|del($path)"
    imports: ["@loopback/*"]
    on: function
    route: {method: 'edit($verb, "^del$", "delete")', path: $path}
  - match: "@operation($verb, $path)"
    imports: ["@loopback/*"]
    route: {method: $verb, path: $path}
  - match: "@api(basePath: $prefix)"
    imports: ["@loopback/*"]
    mount: {prefix: $prefix}

  # A service has a route for each of the usual methods that it defines.
  - match: $app.use($path, $service)
    imports: ["@feathersjs/*", "*.class", "*.class.js"]
    where: {app: named app, path: hot}
    route:
      - {if: $service.find, method: GET, path: $path, controller: $service, handler: find}
      - {if: $service.create, method: POST, path: $path, controller: $service, handler: create}
      - {if: $service.get, method: GET, path: &one 'join($path, "{id}")', controller: $service, handler: get}
      - {if: $service.update, method: PUT, path: *one, controller: $service, handler: update}
      - {if: $service.patch, method: PATCH, path: *one, controller: $service, handler: patch}
      - {if: $service.remove, method: DELETE, path: *one, controller: $service, handler: remove}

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
  - code: |
      import { api, operation } from '@loopback/rest';
      @api({ basePath: '/v1' })
      class Inks { @operation('put', '/inks') mix() {} }
    gives: [route PUT /v1/inks]
  - code: |
      import { feathers } from '@feathersjs/feathers';
      class PenService { async find() {} async remove(id) {} }
      const app = feathers();
      app.use('/pens', new PenService());
      app.use('/files', serve('public'));
    gives: [route GET /pens, "route DELETE /pens/{id}"]
