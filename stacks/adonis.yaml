format: 1
name: adonis
summary: The routes of AdonisJS.
language: javascript
coverage: strong
why: A resource's create and edit forms are missed.
rules:
  - match: ["Route|router.group($routes).prefix($prefix)", "Route|router.group($routes).$_(...).prefix($prefix)"]
    file: &adonis (^|/)start/routes
    mount: {child: $routes, prefix: $prefix}
  - match:
      - Route|router.$verb:get|post|put|patch|delete|any($path, [$type, $action?])
      - Route|router.$verb:get|post|put|patch|delete|any($path, $run)
    file: *adonis
    route: {method: $verb, path: $path, run: $run, controller: 'name($type) or edit($run, "\.\w+$", "")', handler: '$action or edit($run, ".*\.", "")'}
  - match:
      - Route|router.resource($name, $type).only($only)
      - Route|router.resource($name, $type).except($except)
      - Route|router.resource($name, $type)
    file: *adonis
    route:
      - {action: index, controller: name($type), method: GET, path: &all 'edit($name, "((\w+?)s?)\.", "$1/:${2}_id/")', only: $only, except: $except}
      - {action: store, controller: name($type), method: POST, path: *all, only: $only, except: $except}
      - {action: show, controller: name($type), method: GET, path: &one 'join(edit($name, "((\w+?)s?)\.", "$1/:${2}_id/"), ":id")', only: $only, except: $except}
      - {action: update, controller: name($type), method: [PUT, PATCH], path: *one, only: $only, except: $except}
      - {action: destroy, controller: name($type), method: DELETE, path: *one, only: $only, except: $except}
examples:
  - file: start/routes.ts
    code: |
      Route.group(() => {
        Route.get('/caps', 'Caps.index');
        Route.resource('pens.inks', 'Inks').only(['index', 'destroy']);
      }).middleware('auth').prefix('/v1');
    gives: [route GET /v1/caps, "route GET /v1/pens/{pen_id}/inks", "route DELETE /v1/pens/{pen_id}/inks/{id}"]
