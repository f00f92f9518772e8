format: 1
name: cl
summary: Control Language on IBM i, with data queues, files, and requests through curl or SQL.
coverage: partial
why: A variable has every value that the program gives it; calls between programs are not followed.
files: ["*.clle", "*.clp"]
syntax:
  # The "/*" of LIB/*ALL starts no comment. A plus sign carries a command over to the next line.
  comment_lines: '(?ms)(?:(?:^|\s)/\*|/\*[\s*]).*?\*/|\+[ \r]*$'
  strings:
    - {open: "'", raw: true, multiline: true}
  letters: "&*%#@$"
  ignore_case: true
  roles:
    concat: ["*cat", "*tcat", "||", "|<"]
rules:
  - line: {contains: value, pattern: '(?mi)\b(?:dcl|chgvar)\s+(?:var\()?(?P<variable>&\w+)\)?\s+(?:(?:type|len)\([^)]*\)\s+)*value\((?P<text>(?:''[^'']*''|[^()'']|\([^()]*\))*)\)'}
    export: {name: $variable, value: 'edit(code($text), "\s*\n\s*", "")'}
  - line: {contains: qsnddtaq, pattern: '(?i)call\s+(?:pgm\()?(?:\w+/)?qsnddtaq\)?\s+(?:parm)?\(\s*(?P<queue>''[^'']*''|&\w+)'}
    publish: {broker: data-queue, queue: code($queue)}
  - line: {contains: qrcvdtaq, pattern: '(?i)call\s+(?:pgm\()?(?:\w+/)?qrcvdtaq\)?\s+(?:parm)?\(\s*(?P<queue>''[^'']*''|&\w+)'}
    subscribe: {broker: data-queue, queue: code($queue), run: $self}
  - line:
      contains: curl
      pattern: '(?i)\b(?:cmd|value)\(''[^'']*\bcurl\s[^'']*?(?P<url>https?://(?:[^\s''"]|\s*\n\s*)+)[^'']*'''
      also: ['(?:-X|--request)\s*(?P<verb>[A-Z]+)', '\s(?P<body>-d|--data)']
    call: {url: 'edit($url, "\s", "")', method: '$verb or edit($body, ".+", "POST") or GET'}
  - line: {contains: http_, pattern: '(?i)runsql\s[^\n]*(?:\n[^\n]*)??http_(?P<verb>get|post|put|patch|delete)\w*\(\s*''''(?P<url>[^'']+)'}
    call: {url: 'edit($url, "\s", "")', method: $verb}
  - line: {contains: file, pattern: '(?i)\b(?:ovrdbf\s+file\(\w+\)\s+tofile|clrpfm\s+file|cpyf\s+fromfile)\((?:(?P<library>[*&\w]+)/)?(?P<table>\w+)\)'}
    where: {library: not named qtemp}
    store: {kind: db2, database: lower($table)}
examples:
  - code: |
      PGM
      DCL VAR(&QUEUE) TYPE(*CHAR) LEN(10) VALUE('PACKED')
      /* CALL PGM(QSNDDTAQ) PARM('OLD' 'LIB' &LEN &DATA) */
      DSPOBJD OBJ(LIB/*ALL) OBJTYPE(*FILE)
      CALL PGM(QSNDDTAQ) PARM(&QUEUE 'LIB' &LEN &DATA)
      CALL QRCVDTAQ +
           ('PICKED' 'LIB' &LEN &DATA &WAIT)
      QSH CMD('curl -X PUT http://tax/+
               rates')
      RUNSQL SQL('VALUES QSYS2.HTTP_GET(''http://rota/shifts'')')
      CLRPFM FILE(LIB/PICKS)
    gives: [publish data-queue queue PACKED, subscribe data-queue queue PICKED, call PUT http://tax/rates, call GET http://rota/shifts, store db2 database picks]
