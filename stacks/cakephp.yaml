format: 1
name: cakephp
summary: The routes of CakePHP.
language: php
coverage: partial
why: Fallback routes, and resources within resources, are missed.
rules:
  - match: ["$_.scope($prefix, $block)", "$_.scope($prefix, $_, $block)"]
    file: &routes (^|/)config/routes\.php$
    where: {block: function}
    mount: {child: $block, prefix: $prefix}
  - match:
      - "$_.prefix|plugin($_, object(path: $prefix), $block)"
      - $_.prefix|plugin($called, $block)
      - $_.prefix|plugin($called, $_, $block)
    file: *routes
    where: {block: function}
    mount: {child: $block, prefix: '$prefix or lower(edit($called, "([a-z])([A-Z])", "$1-$2"))'}
  - match:
      - "$_.connect($path, $to).setMethods($verb)"
      - "$_.connect($path, $to, _method: $verb?)"
      - "$_.$verb:get|post|put|patch|delete($path, $to)"
    file: *routes
    where: {to: object}
    route: {method: $verb or $to._method, path: $path, controller: $to.controller + "Controller", handler: $to.action or "index"}
  - match: "$_.connect($path, $to)"
    file: *routes
    where: {to: literal}
    route: {path: $path, controller: 'edit($to, "::.*", "Controller")', handler: 'edit($to, ".*::", "")'}
  - match: "$_.resources($called, only: $only?, path: $path?)"
    file: *routes
    route:
      - {action: index, method: GET, path: &all '$path or lower(edit($called, "([a-z])([A-Z])", "$1-$2"))',
        controller: &type $called + "Controller", only: $only}
      - {action: create, handler: add, method: POST, path: *all, controller: *type, only: $only}
      - {action: view, method: GET, path: &one 'join($path or lower(edit($called, "([a-z])([A-Z])", "$1-$2")), "{id}")',
        controller: *type, only: $only}
      - {action: update, handler: edit, method: [PUT, PATCH], path: *one, controller: *type, only: $only}
      - {action: delete, method: DELETE, path: *one, controller: *type, only: $only}
examples:
  - file: config/routes.php
    code: |
      <?php
      $routes->scope('/v1', function (RouteBuilder $builder) {
          $builder->connect('/pens/{id}', ['controller' => 'Pens', 'action' => 'view'])->setMethods(['GET']);
          $builder->post('/inks', ['controller' => 'Inks', 'action' => 'add']);
          $builder->resources('PenCaps', ['only' => ['index', 'delete']]);
      });
      $routes->prefix('BackOffice', function (RouteBuilder $routes) { $routes->connect('/up', 'Health::index'); });
    gives: ["route GET /v1/pens/{id}", route POST /v1/inks, route GET /v1/pen-caps, "route DELETE /v1/pen-caps/{id}",
      route ANY /back-office/up]
