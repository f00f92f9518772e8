version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - copyloopvar
    - errorlint
    - lll
    - misspell
    - nilerr
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    lll:
      line-length: 140
    usestdlibvars:
      http-method: false # its constants are in net/http, which the program must not link
  exclusions:
    presets:
      - std-error-handling
    rules:
      # A struct tag cannot be wrapped.
      - linters: [lll]
        source: '`.*\b(help|jsonschema):".*"`$'
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
