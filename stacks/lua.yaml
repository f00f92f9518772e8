format: 1
name: lua
summary: Lua in nginx and OpenResty, with resty.http, subrequests, Thrift clients and stores.
coverage: partial
why: Code written inside nginx's configuration is not read, and objects made with metatables are followed only by name.
files: ["*.lua"]
tests: ["*_spec.lua", "*_test.lua"]
syntax:
  line_comments: ["--"]
  block_comments: [["--[[", "]]"], ["--[=[", "]=]"]]
  strings:
    - {open: '"'}
    - {open: "'"}
    - {open: "[[", close: "]]", multiline: true, raw: true}
    - {open: "[=[", close: "]=]", multiline: true, raw: true}
  braces: literal
  bare_calls: true
  roles:
    member: [".", ":"]
    concat: [".."]
    default: [or]
    assign: ["="]
    pair: ["="]
    operator: [and, in, "~="]
    prefix: [not, "#"]
    function: [function]
    variable: [local]
    return: [return]
    control: [if, while, for]
    divides: [else, elseif]
    self: [self]
    nothing: [nil]
    opens: [function]
    opens_first: [if, while, for]
    begins: [do]
    then: [then]
    ends: [end]
    invokes: [pcall]
    noise: [log, say, print, error]
rules:
  - match: require($name)
    value: 'import($name)'
  - match: os.getenv($key)
    value: variable($key)
  - match:
      - string.format($form, $args...)
      - $form.format($args...)
    value: format($form, $args...)
  - match: ngx.redirect($url)
    link: {url: $url}
  - match: "$_.request_uri($url, method: $verb?)"
    call: {url: $url, method: $verb or GET}
  - match: "location.capture($url, method: $verb?)"
    call: {url: $url, method: name($verb) or GET, guess: true}
  - match: $client.connect(host=$host)
    imports: &http [resty.http]
    where: {client: not named red|redis*|rds|db}
    set: {on: $client, url: '"http://" + $host'}
  - match: "$client.request(path: $path, method: $verb?)"
    imports: *http
    call: {client: $client, url: $path, method: $verb or GET}
  - match: "http|https.request(url=$url, method: $verb?)"
    call: {url: $url, method: $verb or GET}
  - match: $client.connect($host, $port?)
    where: {client: named red|redis*|rds}
    store: {kind: redis, address: $host, port: $port}
  - match: "$client.connect(host: $host, database: $database)"
    imports: [resty.mysql]
    store: {kind: mysql, address: $host, database: $database}
  # A Thrift client is made from its generated class, as a rule by a pool of connections.
  - match: $pool.connection|connect|get_client|createClient($class, $host, $port)
    where: {class: named *client}
    value: 'rpc(name: edit(name($class), "Client$", ""), url: $host + ":" + $port)'
  - match: "*Client.new(protocol|iprot: $_)"
    value: 'rpc(name: $stem)'
examples:
  - code: |
      local http = require "resty.http"
      local mysql = require "resty.mysql"
      local _M = {}
      local base = os.getenv("DEPOT_URL") or "http://depot"
      local function send(verb, path)
        local res, err = http.new():request_uri(base .. path, { method = verb })
        if not res then return ngx.redirect(os.getenv("HELP_URL")) elseif err then return nil end
      end
      function _M.pick(id)
        send("PUT", string.format("/picks/%s", id))
        ngx.location.capture("/auth/check", { method = ngx.HTTP_POST })
        http.request("http://news/today")
        local httpc = http.new()
        httpc:connect("auth", 8080)
        httpc:request{ path = "/v1/keys" }
        red:connect("cache", 6379)
        db:connect{ host = "db", database = "shop" }
        local client = Pool:connection(InksClient, "inks", 9090)
        local ok, ret = pcall(client.Mix, client, id)
        NibsClient:new{ protocol = protocol }:Cut(id)
      end
      return _M
    gives:
      - call PUT ${DEPOT_URL:-http://depot}/picks/{id}
      - link HELP_URL
      - call? POST /auth/check
      - call GET http://news/today
      - call GET http://auth/v1/keys
      - store redis cache port 6379
      - store mysql db database shop
      - rpc Inks/Mix at inks:9090
      - rpc Nibs/Cut
