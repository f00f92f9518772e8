format: 1
name: pyramid
summary: Pyramid's named routes with their views, and Cornice's services and resources.
language: python
coverage: partial
why: Views that are found by traversal or declared in ZCML are missed, and so is the prefix of a route_prefix_context block.
rules:
  # A route and its views meet by the route's name. A project's own decorator usually passes these arguments on.
  - match: "@view_defaults(route_name: $called, request_method: $verb?)"
    provide:
      - {name: '"route.views." + $called', value: 'provided("class.views." + $name)', adds: yes}
      - {if: $verb, name: '"class.verb." + $name', value: $verb}
  - match: "@*_config|*_view(route_name: $called, request_method: $verb?)"
    without: "@exception_view_config|notfound_view_config|forbidden_view_config"
    provide:
      name: '"route.views." + $called'
      value: &view 'handle(method: $verb or provided("class.verb." + $class), run: $self, name: $name)'
      adds: yes
  - match: "@*_config|*_view(request_method: $verb?)"
    on: function
    imports: &pyramid [pyramid*]
    provide: {name: '"class.views." + $class', value: *view, adds: yes}
  - match: "$_.add_view(view=$run, route_name: $called, request_method: $verb?)"
    where: {called: literal}
    provide: {name: '"route.views." + $called', value: 'handle(method: $verb, run: $run, name: name($run))', adds: yes}
  - match: "$config.add_route(name=$called, pattern=$path, request_method: $verb?, static: $unserved?)"
    where: {config: &config named *config*|cfg|conf, called: not path, path: 'not like ^https?:', unserved: not given}
    value: 'provided("route.views." + $called)'
    route: {path: $path, method: item($value).method or $verb, run: item($value).run, handler: item($value).name}
  - match: "$config.include($part, route_prefix: $prefix)"
    where: {part: literal}
    mount: {router: $self, prefix: $prefix, child: 'import(edit(edit($part, "\b\.", "/"), "^\.", "./"))'}
  - match: "$config.include($part, route_prefix: $prefix)"
    mount: {router: $self, prefix: $prefix, child: $part}
  - match: "Configurator(route_prefix: $prefix)"
    imports: *pyramid
    prefix: {path: $prefix}
  - match: $_.make_wsgi_app()
    main: true

  - match: "Service(name=$_?, path=$path)"
    imports: &cornice ["*cornice*"]
    value: router()
    mount: {child: $value, prefix: $path}
  - match: "@$service.$verb:get|post|put|patch|delete(...)"
    imports: *cornice
    route: {router: $service, method: $verb, run: $self}
  - match: "@resource(path: $path, collection_path: $all?)"
    imports: *cornice
    route:
      - {path: $path, controller: $self, members: [get, post, put, patch, delete]}
      - {if: $all, path: $all, controller: $self,
        members: [collection_get, collection_post, collection_put, collection_patch, collection_delete]}
examples:
  - files:
      shop/__init__.py: |
        from pyramid.config import Configurator
        def caps(config):
            config.add_route("caps", "/caps", request_method="POST")
        def main():
            config = Configurator(route_prefix="/shop")
            config.include(".routes", route_prefix="/v1")
            config.include(caps, route_prefix="/v2")
            config.add_view(count, route_name="stock", request_method="GET")
            return config.make_wsgi_app()
      shop/routes.py: |
        def includeme(config):
            config.add_route("pen", "/pens/{id:[a-z]{2,4}}")
            config.add_route("inks", "/inks")
            config.add_route("stock", "stock")
            config.add_route("nibs", "/nibs/*rest")
            config.add_route("help", "https://help.example.com/{page}")
            config.add_route("old", "/old", static=True)
      shop/views.py: |
        from pyramid.view import view_config, view_defaults
        @view_config(route_name="pen", request_method="GET")
        def show(request): requests.get("http://inks/level")
        @staff_config(route_name="pen", request_method=("PUT", "PATCH"))
        def save(request): pass
        @view_defaults(route_name="inks", request_method="GET")
        class Inks:
            @view_config(renderer="json")
            def all(self): pass
            @view_config(request_method="POST")
            def mix(self): requests.post("http://dyes/mix")
            @view_config(route_name="pen", request_method="DELETE")
            def drop(self): pass
    gives:
      - route GET /shop/v1/pens/{id}
      - route PUT /shop/v1/pens/{id}
      - route PATCH /shop/v1/pens/{id}
      - route DELETE /shop/v1/pens/{id}
      - route GET /shop/v1/inks
      - route POST /shop/v1/inks
      - route GET /shop/v1/stock
      - route ANY /shop/v1/nibs/{rest...}
      - route POST /shop/v2/caps
      - call GET http://inks/level
      - call POST http://dyes/mix
      - reach http://inks/level from GET /shop/v1/pens/{id}
      - reach http://dyes/mix from POST /shop/v1/inks
  - code: |
      from cornice import Service
      from cornice.resource import resource
      inks = Service(name="inks", path="/inks/{ink}")
      @inks.put(validators=(known,))
      def mix(request): pass
      @resource(collection_path="/pens", path="/pens/{id}")
      class Pen:
          def collection_post(self): pass
          def get(self): pass
    gives: ["route PUT /inks/{ink}", route POST /pens, "route GET /pens/{id}"]
