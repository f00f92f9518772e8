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
  - match: Route|router.$verb:get|post|put|patch|delete|any($path, $_)
    file: *adonis
    route: {method: $verb, path: $path}
  - match:
      - Route|router.resource($name, $_).only($only)
      - Route|router.resource($name, $_).except($except)
      - Route|router.resource($name, $_)
    file: *adonis
    route:
      - {action: index, method: GET, path: &all 'edit($name, "((\w+?)s?)\.", "$1/:${2}_id/")', only: $only, except: $except}
      - {action: store, method: POST, path: *all, only: $only, except: $except}
      - {action: show, method: GET, path: &one 'join(edit($name, "((\w+?)s?)\.", "$1/:${2}_id/"), ":id")', only: $only, except: $except}
      - {action: update, method: [PUT, PATCH], path: *one, only: $only, except: $except}
      - {action: destroy, method: DELETE, path: *one, only: $only, except: $except}
examples:
  - file: start/routes.ts
    code: |
      Route.group(() => {
        Route.get('/caps', 'Caps.index');
        Route.resource('pens.inks', 'Inks').only(['index', 'destroy']);
      }).middleware('auth').prefix('/v1');
    gives: [route GET /v1/caps, "route GET /v1/pens/{pen_id}/inks", "route DELETE /v1/pens/{pen_id}/inks/{id}"]
