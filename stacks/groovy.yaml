format: 1
name: groovy
summary: Groovy's syntax.
coverage: partial
why: Reads the frameworks that Java uses, but not a call with no brackets or Grails's URL mappings.
files: ["*.groovy"]
tests: ["*Spec.groovy", "*Test.groovy", "*Tests.groovy"]
syntax:
  line_comments: ["//"]
  block_comments: [["/*", "*/"]]
  strings:
    - {open: '"""', multiline: true, insert: ["${", "}"], insert_name: "$"}
    - {open: "'''", multiline: true}
    - {open: '"', insert: ["${", "}"], insert_name: "$"}
    - {open: "'"}
  regexps: true
  types: before
  braces: function
  implicit_return: true
  shared: true
  module_separator: "."
  imports:
    - import static $module
    - import $module as $alias
    - import $module
  roles:
    member: [".", "?.", "*."]
    concat: ["+"]
    default: ["?:"]
    assign: ["="]
    append: ["+="]
    arrow: ["->"]
    pair: [":"]
    cast: [as]
    prefix: [throw]
    modifier: [public, private, protected, static, final, abstract, synchronized, volatile, transient]
    new: [new]
    type: [class, interface, enum, trait]
    inherits: [extends, implements, throws]
    return: [return]
    divides: [case, default]
    control: [if, else, for, while, do, switch, try, catch, finally]
    otherwise: [else]
    implicit: [it]
    operator: [instanceof, in]
    self: [this]
    super: [super]
    nothing: ["null"]
    annotation: ["@"]
    import: [import]
    ignored: [package]
    noise: [def, String, int, long, boolean, void, Integer, Long, Boolean, Object, logger, log, println, contains, startsWith]
examples:
  - code: |
      @RestController
      @RequestMapping('/pens')
      class Pens {
          @Value('${inks.url}') String inks
          RestTemplate rest

          @RequestMapping(value = "/{id}", method = RequestMethod.PUT)
          def refill(@PathVariable String id) {
              def url = "$inks/inks/${id}"
              rest.getForObject(url, Map)
          }
      }
    gives: ["route PUT /pens/{id}", "call GET ${inks.url}/inks/{id}"]
