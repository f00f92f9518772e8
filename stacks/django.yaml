format: 1
name: django
summary: Django's URL lists, views and settings, with REST framework and Django Ninja.
language: python
coverage: strong
why: A view that does not say which methods it takes answers ANY; views of one name share their methods.
rules:
  - match: ["include([$module, $_])", include($module)]
    imports: &urls [django/urls*, django/conf/urls*]
    where: {module: literal}
    value: '[import(edit($module, "\.", "/")), import(edit($module, "\.", "/")).urlpatterns]'
  - match: $router.urls
    where: {router: named *router*}
    value: $router
  - match: [include($router.urls), "include([$router, $_])", include($router)]
    imports: *urls
    value: '[$router, $router.urlpatterns]'
  - match: ["path|re_path|url($prefix, $child.urls)", "path|re_path|url($prefix, include($child.urls))"]
    imports: *urls
    value: router()
    mount: [{child: $value, prefix: 'edit($prefix, "^\^|/\??\$$", "")'}, {router: $value, child: [$child, $child.urls]}]
  - match: path|re_path|url($prefix, $child)
    imports: *urls
    where: {child: named include}
    value: router()
    mount: [{child: $value, prefix: 'edit($prefix, "^\^|/\??\$$", "")'}, {router: $value, child: $child}]
  - match: "path|re_path|url($path, $view.as_view($verbs))"
    imports: *urls
    where: {verbs: object}
    value: router()
    route:
      - {router: $value, path: &path 'edit($path, "^\^|/?\??\$$", "")', method: GET, action: get, only: keys($verbs), controller: $view, handler: $verbs.get}
      - {router: $value, path: *path, method: POST, action: post, only: keys($verbs), controller: $view, handler: $verbs.post}
      - {router: $value, path: *path, method: PUT, action: put, only: keys($verbs), controller: $view, handler: $verbs.put}
      - {router: $value, path: *path, method: PATCH, action: patch, only: keys($verbs), controller: $view, handler: $verbs.patch}
      - {router: $value, path: *path, method: DELETE, action: delete, only: keys($verbs), controller: $view, handler: $verbs.delete}
  - match:
      - path|re_path|url($path, $view.as_view())
      - path|re_path|url($path, $_($view.as_view()))
      - path|re_path|url($path, login_required|csrf_exempt|staff_member_required|never_cache($view))
      - path|re_path|url(route|regex=$path, view=$view)
    imports: *urls
    where: {view: not named include|urls|as_view}
    value: router()
    route: {router: $value, path: *path, method: 'variable("verbs-of-" + name($view))', run: $view, handler: name($view)}

  # A view's methods are noted under its name, for the line that gives it a path.
  - match: "@$verb:require_GET|require_POST"
    setting: {key: '"verbs-of-" + $name', value: $verb}
  - match: "@api_view|require_http_methods($verbs)"
    setting: {key: '"verbs-of-" + $name', value: $verbs}
  - match: type $_ extends List*View|Retrieve*View|DetailView|TemplateView|CreateView|UpdateView|DeleteView|FormView
    imports: &views [django*, rest_framework*]
    setting: {key: '"verbs-of-" + $name', value: GET, if: $name}
  - match: type $_ extends *Create*View|UpdateView|DeleteView|FormView
    imports: *views
    setting: {key: '"verbs-of-" + $name', value: POST, if: $name}
  - match: type $_ extends *Update*APIView
    setting: {key: '"verbs-of-" + $name', value: [PUT, PATCH], if: $name}
  - match: type $_ extends *DestroyAPIView
    setting: {key: '"verbs-of-" + $name', value: DELETE}

  - match:
      - DefaultRouter|SimpleRouter|Extended*Router(...)
      - routers.DefaultRouter|SimpleRouter|Extended*Router(...)
    value: router()
  - match:
      - NestedDefaultRouter|NestedSimpleRouter($parent, $prefix)
      - routers.NestedDefaultRouter|NestedSimpleRouter($parent, $prefix)
    value: router()
    mount: {child: $value, prefix: 'join($prefix, "{parent}")'}
  - match: $router.register(prefix=$prefix, viewset=$view)
    where: {prefix: text}
    imports: *views
    mount: {router: $router, prefix: $prefix, child: $view}
    route:
      - {router: $router, method: GET, path: $prefix, controller: $view, action: list, only: &actions 'variable("actions-of-" + name($view))'}
      - {router: $router, method: POST, path: $prefix, controller: $view, action: create, only: *actions}
      - {router: $router, method: GET, path: &one 'join($prefix, "{pk}")', controller: $view, action: retrieve, only: *actions}
      - {router: $router, method: [PUT, PATCH], path: *one, controller: $view, action: update, only: *actions}
      - {router: $router, method: DELETE, path: *one, controller: $view, action: destroy, only: *actions}
  - match: type $_ extends *ReadOnlyModelViewSet
    setting: {key: '"actions-of-" + $name', value: [list, retrieve]}
  - match: type $_ extends *ModelViewSet
    setting: {key: '"actions-of-" + $name', value: [list, create, retrieve, update, destroy]}
  - match: type $_ extends *ModelMixin
    setting: {key: '"actions-of-" + $name', value: lower($stem)}
  - match: type $_ extends $base:*ViewSet
    setting: {key: '"actions-of-" + $name', value: 'variable("actions-of-" + $base)'}
  - match: function list|create|retrieve|update|destroy
    imports: [rest_framework*]
    setting: {key: '"actions-of-" + $class', value: $name}
  - match: "@action(detail: $detail, methods: $verbs?, url_path: $path?)"
    where: {detail: named true}
    route: {method: $verbs or GET, path: 'join("{pk}", $path or $name)'}
  - match: "@action(detail: $_, methods: $verbs?, url_path: $path?)"
    route: {method: $verbs or GET, path: $path or $name}

  - match: NinjaAPI|Router(...)
    imports: [ninja*]
    value: router()
  - match: $router.add_router($prefix, $child)
    mount: {router: $router, prefix: $prefix, child: $child}
  - match: execute_from_command_line|get_wsgi_application|get_asgi_application(...)
    main: true
examples:
  - files:
      site/urls.py: |
        from django.urls import include, path, re_path
        from ninja import NinjaAPI, Router
        shop = NinjaAPI()
        clips = Router()
        shop.add_router("/clips", clips)
        @clips.get("/all")
        def every(): pass
        urlpatterns = [path("api/", include([path("v1/", include("pens.urls"))])), path("ninja/", shop.urls)]
        get_wsgi_application()
      pens/urls.py: |
        from django.urls import include, path, re_path
        from . import views
        from rest_framework import routers
        router = routers.SimpleRouter()
        router.register("pens", views.Pens)
        nested = NestedSimpleRouter(router, "pens")
        nested.register("nibs", views.Nibs)
        urlpatterns = [
            path("", include(router.urls)),
            path("inks/<int:pk>/", views.Ink.as_view()),
            path("inks/", views.Inks.as_view()),
            re_path(r"^sales/(?P<day>[0-9]+)/$", views.sales),
            path("refill", views.refill),
            path("caps", views.Pens.as_view({"post": "create"})),
            path("about", views.about),
        ] + nested.urls
      pens/views.py: |
        from rest_framework import generics, viewsets
        class BaseViewSet(viewsets.ReadOnlyModelViewSet): pass
        class Unused(viewsets.ModelViewSet): pass
        class Pens(BaseViewSet):
            @action(detail=True, methods=["post"])
            def sell(self, request, pk): pass
            @action(detail=False, url_path="on-sale")
            def cheap(self, request): pass
        class Nibs(mixins.DestroyModelMixin, viewsets.GenericViewSet):
            def create(self, request): pass
        class Ink(generics.RetrieveUpdateDestroyAPIView): pass
        class Inks(generics.CreateAPIView): pass
        @api_view(["GET"])
        def sales(request, day): pass
        @require_POST
        def refill(request): pass
    gives:
      - route GET /ninja/clips/all
      - route GET /api/v1/pens
      - route GET /api/v1/pens/{pk}
      - route POST /api/v1/pens/{pk}/sell
      - route GET /api/v1/pens/on-sale
      - route POST /api/v1/pens/{parent}/nibs
      - route DELETE /api/v1/pens/{parent}/nibs/{pk}
      - route GET /api/v1/inks/{pk}
      - route PUT /api/v1/inks/{pk}
      - route PATCH /api/v1/inks/{pk}
      - route DELETE /api/v1/inks/{pk}
      - route POST /api/v1/inks
      - route GET /api/v1/sales/{day}
      - route POST /api/v1/refill
      - route POST /api/v1/caps
      - route ANY /api/v1/about
  - files:
      shop/pens/urls.py: |
        from django.urls import path
        pen = Pens.as_view({"get": "retrieve", "patch": "partial_update"})
        inks = [path("inks", Inks.as_view({"post": "create"}))]
        urls = [path("pens/<int:pk>", pen)] + inks
      shop/urls.py: |
        from django.urls import include, path
        from shop.pens import urls as pen_urls
        urlpatterns = [path("v4/", include((pen_urls.urls, "pens"), namespace="pens"))]
    gives: ["route GET /v4/pens/{pk}", "route PATCH /v4/pens/{pk}", route POST /v4/inks]
  - files:
      shop/api/pens.py: |
        from django.urls import path
        urlpatterns = [path("pens/", pens)]
      shop/api/inks.py: |
        from rest_framework.routers import SimpleRouter
        class Inks(ReadOnlyModelViewSet): pass
        router = SimpleRouter()
        router.register("inks", Inks)
      shop/api/__init__.py: |
        from .pens import urlpatterns as pen_urls
        from .inks import router
        urlpatterns = [*pen_urls]
        urlpatterns += router.urls
      shop/urls.py: |
        from django.urls import include, path
        urlpatterns = [path("api/", include("shop.api"))]
    gives: [route ANY /api/pens, route GET /api/inks, "route GET /api/inks/{pk}"]
  - code: |
      from rest_framework import mixins, routers, viewsets
      class Caps(mixins.ListModelMixin, viewsets.GenericViewSet): pass
      router = routers.SimpleRouter()
      router.register("caps", Caps)
    gives: [route GET /caps]
  - code: |
      from django.urls import path
      @require_POST
      def mix(request): pass
      urlpatterns = [path("mix", csrf_exempt(mix)), path(route="stir", view=mix)]
    gives: [route POST /mix, route POST /stir]
