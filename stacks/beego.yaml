format: 1
name: beego
summary: Beego's routers, namespaces and router comments.
language: go
coverage: partial
why: AutoRouter is missed, and a mapping of several methods answers any verb.
rules:
  - match: beego|web.NewNamespace|NSNamespace($prefix, $children...)
    imports: &beego ["*beego*"]
    value: router()
    mount: [{child: $value, prefix: $prefix}, {router: $value, child: $children}]
  - match: beego|web.Include|NSInclude($types...)
    imports: *beego
    value: router()
    mount: {router: $value, child: 'provided("beego.routes." + type_name(item($types)))'}
  - match: beego|web.Router|NSRouter($path, $type, $verbs)
    imports: *beego
    value: router()
    route: {router: $value, path: $path, method: 'edit($verbs, "^.*[;*].*$|:.*", "")',
      controller: $type, handler: 'edit($verbs, "^.*;.*$|.*:", "")'}
  - match: beego|web.Router|NSRouter($path, $type)
    imports: *beego
    value: router()
    route: {router: $value, path: $path, controller: $type, members: [Get, Post, Put, Patch, Delete]}
  - match: beego|web.$verb:Get|Post|Put|Patch|Delete|NSGet|NSPost|NSPut|NSPatch|NSDelete($path, $run)
    imports: *beego
    value: router()
    route: {router: $value, method: 'edit($verb, "^NS", "")', path: $path, run: $run}
  - line:
      contains: "@router"
      pattern: '@router[ \t]+(?P<path>/\S*)[ \t]+\[(?P<verb>\w+)(?:,(?P<other>\w+))?[^\n]*\n(?:\s*//[^\n]*\n)*func \(\w+ \*(?P<view>\w+)\) (?P<action>\w+)\(\) *\{'
      in_comment: true
    value: 'router(part: yes)'
    provide: {name: '"beego.routes." + $view', value: $value, adds: yes}
    route: {router: $value, path: $path, method: [$verb, $other], controller: $view, handler: $action}
examples:
  - code: |
      package main
      import "github.com/beego/beego/v2/server/web"
      type Pens struct{ web.Controller }
      func (p *Pens) Get() {}
      func routes() {
      	web.Router("/pens/:id", &Pens{}, "put:Save")
      	web.Router("/inks", &Inks{}, "get:All;post:Add")
      	web.AddNamespace(web.NewNamespace("/v1", web.NSNamespace("/shop", web.NSRouter("/pens", &Pens{})), web.NSGet("/up", up)))
      }
    gives: ["route PUT /pens/{id}", route ANY /inks, route GET /v1/shop/pens, route GET /v1/up]
  - code: |
      package main
      import "github.com/astaxie/beego"
      type Caps struct{ beego.Controller }
      // @router /:id [put]
      func (c *Caps) Save() {}
      func routes() { beego.NewNamespace("/caps", beego.NSInclude(&Caps{})) }
    gives: ["route PUT /caps/{id}"]
