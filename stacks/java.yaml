format: 1
name: java
summary: Java's syntax.
coverage: strong
why: Follows constants, fields, constructors, inheritance and wrappers.
files: ["*.java"]
tests: ["*Test.java", "*Tests.java", "*OuterClass.java", package-info.java, module-info.java]
syntax:
  line_comments: ["//"]
  block_comments: [["/*", "*/"]]
  strings:
    - {open: '"""', multiline: true}
    - {open: '"'}
    - {open: "'", longest: 4}
  letters: "$"
  types: before
  shared: true
  module_separator: "."
  imports:
    - import static $module
    - import $module
  marks:
    static: [static]
    public: [public]
    hidden: [private, protected, transient]
    private: [private]
    enum: [enum]
    record: [record]
    abstract: [abstract, interface]
  roles:
    member: [".", "::"]
    concat: ["+"]
    assign: ["="]
    append: ["+="]
    arrow: ["->"]
    spread: ["..."]
    prefix: [throw, yield]
    modifier: [public, private, protected, static, final, abstract, default, synchronized, volatile, transient, sealed]
    new: [new]
    type: [class, interface, enum, record]
    inherits: [extends, implements, throws]
    variable: [var]
    return: [return]
    each: [for, ":"]
    control: [if, else, for, while, do, switch, try, catch, finally]
    otherwise: [else]
    arms: [switch]
    label: [case]
    operator: [instanceof]
    self: [this]
    super: [super]
    nothing: ["null"]
    annotation: ["@"]
    import: [import]
    ignored: [package]
    wrapper: [Optional, Provider, Supplier, ObjectProvider]
    noise: [String, int, long, boolean, void, Integer, Long, Boolean, Object, logger, log, LOG, LOGGER, println, equals, contains, startsWith, kv, Files]
shapes:
  exports: {visible: public, names: package, roots: [main/java, main/kotlin, main/scala, java, kotlin, src]}
  fields: public
