format: 1
name: cherrypy
summary: CherryPy's exposed methods and mounted trees.
language: python
coverage: partial
why: Segments that arrive as a method's arguments, aliases and custom dispatchers are missed.
rules:
  - match: ["@cherrypy.expose", "@expose"]
    imports: &cherrypy [cherrypy*]
    on: function
    route: {path: 'edit(edit($name, "^index$", ""), "^default$", "{rest...}")'}
  - match: ["@cherrypy.expose", "@expose"]
    imports: *cherrypy
    on: type
    route: {controller: $self, members: [GET, POST, PUT, PATCH, DELETE]}
  # An object that is kept in a field is served under the field's name.
  - line: {contains: cherrypy, pattern: '\n[ \t]+(?:self\.)?(?P<field>[a-z]\w*) = (?P<child>[A-Z]\w*)\('}
    imports: *cherrypy
    where: {self: named __init__|root|*root}
    mount: {router: $owner, prefix: $field, child: lookup($child)}
  - match: ["cherrypy.tree.mount($child, script_name=$prefix?)", "cherrypy.quickstart($child, script_name=$prefix?)"]
    main: true
    mount: {router: $file, prefix: $prefix, child: $child}
examples:
  - code: |
      import cherrypy
      class Pens:
          @cherrypy.expose
          def index(self): pass
          @cherrypy.expose
          def count(self): pass
      class Shop:
          def __init__(self):
              self.pens = Pens()
      @cherrypy.expose
      class Inks:
          def PUT(self): pass
      cherrypy.tree.mount(Shop(), "/shop")
      cherrypy.quickstart(Inks(), "/inks")
    gives: [route ANY /shop/pens, route ANY /shop/pens/count, route PUT /inks]
