format: 1
name: shell
summary: The curl and wget calls of shell scripts that run as jobs.
coverage: weak
why: Scripts for building, deploying or trying a service are left out by their name, and so are calls to localhost and health checks. A function is followed only where it is handed a verb and a path, or a path.
files: ["*.sh", "*.bash"]
tests: ["*test*", "*build*", "*deploy*", "*install*", "*setup*", "*release*", "*smoke*", "*demo*", "*example*", "*seed*", "*wait*", "*local*", "dev*", "ci*", "**/.*/**", "**/ci/**", "**/hack/**", "**/dev*/**", "**/deploy*/**", "**/install/**", "**/tools/**"]
syntax:
  line_comments: ["# ", "#!", "##"]
  comment_lines: '(?m)^[ \t]*#.*'
  strings: [{open: '"'}, {open: "'"}]
rules:
  - line:
      contains: curl
      pattern: &assigned (?m)^[ \t]*(?:export |readonly |local )?(?P<key>\w+)=["']?(?P<text>(?:\$\{?\w|https?://)[^\s"';]*)
    file: &jobs (?i)^(?:(?:bin|src|app)/)?[^/]+$|cron|job|task|nightly|daily|hourly|worker|entrypoint
    setting: {key: $key, value: expand($text)}
  - line:
      contains: curl
      pattern: &defaulted (?m)^[ \t]*:[ \t]+"?\$\{(?P<key>\w+):?=(?P<text>https?://[^\s"'}]*)
    file: *jobs
    setting: {key: $key, value: $text}
    examples:
      - file: job.sh
        code: |
          : "${TAX:=http://tax}"
          curl "$TAX/rates"
        gives: ["call? GET http://tax/rates"]
  # A file that scripts take their variables from.
  - line: {contains: "://", pattern: *assigned}
    file: &sourced (?i)(?:^|/)_?(?:env|config|vars|settings|common|lib)\.(?:ba)?sh$
    setting: {key: $key, value: expand($text)}
  - line: {contains: "://", pattern: *defaulted}
    file: *sourced
    setting: {key: $key, value: $text}
    examples:
      - files:
          env.sh: |
            : "${BOOKS:=http://ledger}"
            export MAIL=http://mail
          job.sh: |
            curl -e http://wiki/jobs --json '{}' "$BOOKS/days/$(date +%F)/close"
            curl -G --data-urlencode q=late "$MAIL/search"
        gives: ["call? POST http://ledger/days/{argument}/close", "call? GET http://mail/search"]
  - line:
      contains: curl
      pattern: (?m)(?:^[ \t]*|\$\(|[;&|] *|(?:if|then|do|exec|!) +)curl\b(?:\\\r?\n|[^\n|;])*
      also:
        # The first address that is no option's value.
        - &url (?s)^(?:\s(?:-[eHdx]|--referer|--header|--proxy|--data[\w-]*)\s+(?:"[^"]*"|'[^']*'|\S+)|.)*?(?:\s|--url=)["']?(?P<url>(?:https?://|\$\{?\w*(?i:url|uri|host|base|api|endpoint|addr)|\$\{?\w+\}?/)(?:\$\([^)]*\)|[^\s"')])*)
        - (?:\s-\w*X|--request)[ =]*["']?(?P<verb>[A-Z]+)
        - \s(?P<body>-d|--data|--json|-F|--form)\b
        - \s(?P<query>-[fsSL]*G[fsSL]*|--get)\s
    file: *jobs
    where: &real
      url: [given, 'like [^/:]/[^/]', 'not like (?i)//(localhost|127\.|0\.0\.0\.0)|health|/ready|/ping|\.(sh|gz|tgz|zip|jar|deb|pem)$', 'not like (?i)\w\$\{?(path|route|endpoint|uri)\}?$']
    call: {url: 'expand(edit($url, "\$\{?\d\}?|\$\([^)]*\)", "{argument}"))', method: '$verb or edit($query, ".+", "GET") or edit($body, ".+", "POST") or GET', guess: true}
  - line:
      contains: wget
      pattern: (?m)(?:^[ \t]*|\$\(|[;&|] *|(?:if|then|do|exec|!) +)wget\b(?:\\\r?\n|[^\n|;])*
      also: [*url, '\s(?P<body>--post-)']
    file: *jobs
    where: *real
    call: {url: 'expand(edit($url, "\$\{?\d\}?|\$\([^)]*\)", "{argument}"))', method: 'edit($body, ".+", "POST") or GET', guess: true}
  # A function whose curl ends its address with an argument, and the lines that hand a function a path.
  - line:
      contains: curl
      pattern: (?m)^(?:function +)?(?P<function>[\w-]+) *\(\) *\{(?:[^\n]|\n[^}])*?\bcurl\b(?P<options>(?:\\\r?\n|[^\n])*?)\s"?(?P<base>(?:https?://|\$\{?[A-Za-z])[^\s"]*?)\$\{?(?:\d|(?i:path|route|endpoint|uri))\}?(?:["\s]|$)[^\n]*
      also: ['(?:\s-\w*X|--request)[ =]*(?P<verb>[A-Z]+)', '\s(?P<body>-d|--data|--json|-F|--form)\b']
    file: *jobs
    where: {base: 'not like //(localhost|127\.)'}
    provide: {name: '"curl-" + $function', value: 'handle(base: expand($base), verb: $verb or edit($body, ".+", "POST") or GET)'}
  - line:
      contains: curl
      pattern: (?m)(?:^[ \t]*|\$\()(?P<function>[\w-]+) +(?:(?P<verb>GET|POST|PUT|PATCH|DELETE) +)?["']?(?P<path>/[^\s"')]*)
    file: *jobs
    call:
      if: provided("curl-" + $function).base
      url: 'join(provided("curl-" + $function).base, edit($path, "\$\{?(\w+)\}?", "{${1}}"))'
      method: $verb or provided("curl-" + $function).verb
      guess: true
    examples:
      - file: job.sh
        code: |
          api() {
            local method="$1" path="$2"
            curl -fsS -X "$method" "$BOOKS_URL/v1$path"
          }
          tell() { curl -d @- "http://mail$1"; }
          cd /srv/jobs
          api DELETE "/drafts/$id"
          tell /send
        gives: ["call? DELETE ${BOOKS_URL}/v1/drafts/{id}", "call? POST http://mail/send"]
examples:
  - files:
      jobs/close-day.sh: |
        LEDGER="${LEDGER_URL:-http://ledger}"
        # curl http://old/v1/close
        curl -fsS -X PUT \
          -H "Accept: text/plain" "$LEDGER/v1/days/close"
        total=$(curl -d @day.json http://tax/v1/totals)
        echo "try curl http://tax/v1/rates"
        curl http://localhost:8080/v1/days
        wget -qO- "$RATES_URL/v1/today"
      scripts/try.sh: |
        curl http://tax/v1/rates
    gives: ["call? PUT ${LEDGER_URL:-http://ledger}/v1/days/close", "call? POST http://tax/v1/totals", "call? GET ${RATES_URL}/v1/today"]
