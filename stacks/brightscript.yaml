format: 1
name: brightscript
summary: BrightScript and BrighterScript on Roku, with roUrlTransfer.
coverage: partial
why: Follows functions, namespaces and wrappers; an address handed to a task through a node's fields is missed.
files: ["*.brs", "*.bs"]
tests: ["*.spec.bs", "*.spec.brs", "*.test.brs", "Test__*.brs"]
syntax:
  line_comments: ["'", "#"]
  comment_words: [rem]
  strings:
    - {open: '"', raw: true}
    - {open: "`", multiline: true, insert: ["${", "}"]}
  suffixes: "$%"
  ignore_case: true
  implicit_locals: true
  shared: true
  imports: [import $module]
  roles:
    member: [".", "?.", "@."]
    concat: ["+"]
    default: ["??"]
    assign: ["="]
    append: ["+="]
    pair: [":"]
    prefix: [not]
    modifier: [public, private, protected, override]
    new: [new]
    type: [class, namespace, enum]
    inherits: [extends]
    function: [function, sub]
    variable: [const]
    return: [return]
    control: [if, else, elseif, for, while, try, catch]
    operator: [and, or, "<>"]
    self: [m]
    nothing: [invalid]
    annotation: ["@"]
    import: [import]
    ignored: [print]
    opens: [function, sub, class, namespace, enum]
    ends: [end, endfunction, endsub]
    noise: [type, isvalid, parsejson, formatjson, tr, findnode, observefield, addheader]
rules:
  - match: function main|RunUserInterface
    main: true
  - match: Substitute($form, $args...)
    value: format($form, $args...)
  - match: $text.Replace($old, $new)
    value: replace($text, $old, $new)
  - match: $x.ToStr|EncodeUriComponent|EncodeUri|Trim()
    value: $x
  - match: CreateObject("roUrlTransfer")
    value: http()
  - match: $transfer.SetUrl($url)
    set: {on: $transfer, url: $url}
  - match: $transfer.SetRequest($verb)
    set: {on: $transfer, method: $verb}
  - match: $transfer.GetToString|GetToFile|AsyncGetToString|AsyncGetToFile(...)
    call: {url: $transfer.url, method: $transfer.method or GET}
  - match: $transfer.PostFromString|PostFromFile|AsyncPostFromString|AsyncPostFromFile|AsyncPostFromFileToFile(...)
    call: {url: $transfer.url, method: $transfer.method or POST}
  - match: $transfer.Head|AsyncHead()
    call: {url: $transfer.url, method: HEAD}
examples:
  - file: api.bs
    code: |
      function Prepare(path as string) as object
          transfer = CreateObject("roUrlTransfer")
          ' transfer.SetUrl("http://old/v1")
          transfer.setUrl("http://shows/v2" + path)
          return transfer
      end function

      sub Remove(transfer)
          transfer.SetRequest("DELETE")
          if transfer.AsyncGetToString() then print "sent"
      end sub

      sub Main()
          Remove(Prepare(Substitute("/marks/{0}", id.ToStr())))
          if ready
              Prepare(`/shows/${show}/seen`).PostFromString("")
          end if
          REM Prepare("/old").GetToString()
          Prepare("/art/:id".Replace(":id", art)).Head()
      end sub
    gives: ["call DELETE http://shows/v2/marks/{id}", "call POST http://shows/v2/shows/{show}/seen", "call HEAD http://shows/v2/art/{art}"]
