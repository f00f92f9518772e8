format: 1
name: codeigniter
summary: The routes of CodeIgniter 3 and 4.
language: php
coverage: partial
why: Routes that come from the names of controllers alone are missed.
rules:
  - match: ["$_.group($prefix, $block)", "$_.group($prefix, $_, $block)"]
    file: &routes (^|/)Config/Routes\.php$
    where: {block: function, prefix: text}
    mount: {child: $block, prefix: $prefix}
  - match: ["$_.$verb:get|post|put|patch|delete($path, $to)", "$_.match($verb, $path, $to)", "$_.add($path, $to)"]
    file: *routes
    where: {to: literal}
    route: {method: $verb, path: $path, controller: 'edit($to, "::.*", "")', handler: 'edit($to, ".*::|/.*", "")'}
  - match: "$_.resource($all, controller: $type?, only: $only?, except: $except?)"
    file: *routes
    route:
      - {action: index, method: GET, path: $all, controller: &type $type or $all, only: $only, except: $except}
      - {action: create, method: POST, path: $all, controller: *type, only: $only, except: $except}
      - {action: show, method: GET, path: &one 'join($all, "{id}")', controller: *type, only: $only, except: $except}
      - {action: update, method: [PUT, PATCH], path: *one, controller: *type, only: $only, except: $except}
      - {action: delete, method: DELETE, path: *one, controller: *type, only: $only, except: $except}
  - line:
      contains: route[
      pattern: '\$route\[["''](?P<path>[^"''\n]+)["'']\](?:\[["''](?P<verb>\w+)["'']\])?\s*=\s*["''](?P<type>\w+)(?:/(?P<action>\w+))?'
    file: (^|/)config/routes\.php$
    where: {path: not named default_controller|404_override}
    route: {method: $verb, path: $path, controller: $type, handler: $action or "index"}
examples:
  - file: app/Config/Routes.php
    code: |
      <?php
      $routes->get('pens/(:num)', 'Pens::show/$1');
      $routes->group('v1', ['filter' => 'staff'], static function ($routes) {
          $routes->add('inks', 'Inks::all');
          $routes->resource('caps', ['only' => ['index', 'delete']]);
      });
    gives: ["route GET /pens/{param}", route ANY /v1/inks, route GET /v1/caps, "route DELETE /v1/caps/{id}"]
  - file: application/config/routes.php
    code: |
      <?php
      $route['default_controller'] = 'shop';
      $route['pens/(:num)']['put'] = 'pens/save/$1';
    gives: ["route PUT /pens/{param}"]
