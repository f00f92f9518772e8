format: 1
name: rpg
summary: RPG on IBM i, in fixed and free form, with Db2's HTTP functions, HTTPAPI, files, tables and data queues.
coverage: partial
why: Follows constants and assignments, but not a procedure's parameters or calls between programs.
files: ["*.rpgle", "*.sqlrpgle", "*.rpgleinc", "*.rpg", "*.sqlrpg"]
syntax:
  line_comments: ["//", "-- "]
  # A star in column 7, and the letter that marks each line of a calculation.
  comment_lines: '(?mi)^.{5}[ hfdicop]\*.*$|^[ \d]{5}c[ +/]'
  strings:
    - {open: "'", raw: true}
  letters: "-%#@$"
  ignore_case: true
  implicit_locals: true
  shared: true
  roles:
    member: ["."]
    concat: ["+", "||", concat]
    assign: ["="]
    append: ["+="]
    pair: ["=>"]
    separator: [":"]
    prefix: [":"]
    function: [dcl-proc]
    return: [return]
    control: [if, elseif, when, dow, dou]
    opens: [dcl-proc]
    ends: [end-proc]
rules:
  - line: {contains: dcl-, pattern: '(?i)dcl-[cs]\s+(?P<constant>[\w#@$]+)\s[^;'']*''(?P<text>[^'']*)'''}
    export: &constant {name: $constant, value: 'edit($text, "[-+]\s*\n(.{5}[Dd])?\s*", "")'}
  - line: {contains: "'", pattern: '(?mi)^[ \d]{5}d *(?P<constant>[\w#@$]+) +[cs] [^''\n]*''(?P<text>[^'']*)'''}
    export: *constant
  - line: {contains: move, pattern: '(?i)movel?(?:\(p\))? +''(?P<text>[^''\n]*)'' +(?P<constant>[\w#@$]+)'}
    export: *constant
  - match: '\%trim|\%trimr|\%triml|\%char|trim|rtrim($text)'
    value: $text
  - match: getenv($key)
    value: variable($key)

  - match:
      - "QSYS2|SYSTOOLS.http*($url)"
      - "http_get|http_post|http_put|http_patch|http_delete|http_url_get*|http_url_post*|httpget*|httppost*|httpput*|httpdelete*($url)"
    call: {url: $url, method: 'edit(name($match), "^.*?(get|post|put|patch|delete).*$", "$1")'}
  - match: http_string|http_stmf|http_req($verb, $url)
    call: {url: $url, method: $verb}

  # A prototype gives the system's program a name of the author's choosing.
  - line: {contains: qsnddtaq, pattern: '(?i)(?:dcl-pr\s+|d +|\bd)(?P<alias>[\w#@$]+)\s+(?:pr\s+)?extpgm\(''qsnddtaq''\)'}
    export: {name: $alias, value: 'handle(sends: yes)'}
  - line: {contains: qrcvdtaq, pattern: '(?i)(?:dcl-pr\s+|d +|\bd)(?P<alias>[\w#@$]+)\s+(?:pr\s+)?extpgm\(''qrcvdtaq''\)'}
    export: {name: $alias, value: 'handle(receives: yes)'}
  - match: ["QSNDDTAQ($queue, $_)", "$_.send_data_queue*(data_queue: $queue)"]
    publish: {broker: data-queue, queue: $queue}
  - match: ["QRCVDTAQ($queue, $_)", "$_.receive_data_queue(data_queue=$queue)"]
    subscribe: {broker: data-queue, queue: $queue, run: $self}
  - match: $program:*send*|*snd*|*rec*|*rcv*|*put*|*get*|*write*|*read*|*q*($queue, $_, $_, $_)
    publish: {if: lookup($program).sends, broker: data-queue, queue: $queue}
    subscribe: {if: lookup($program).receives, broker: data-queue, queue: $queue, run: $self}
  - line: {contains: qsnddtaq, pattern: '(?i)call(?:\(e\))? +''qsnddtaq''.*\s+parm +(?P<queue>''[^'']*''|[\w#@$]+)'}
    publish: {broker: data-queue, queue: code($queue)}
  - line: {contains: qrcvdtaq, pattern: '(?i)call(?:\(e\))? +''qrcvdtaq''.*\s+parm +(?P<queue>''[^'']*''|[\w#@$]+)'}
    subscribe: {broker: data-queue, queue: code($queue), run: $self}

  - line: {contains: dcl-f, pattern: '(?i)dcl-f\s+(?P<table>[\w#@$]+)[^;]*;', also: ['(?i)\s(?P<device>workstn|printer|special)\b']}
    where: {device: not given}
    store: &table {kind: db2, database: lower($table)}
  - line: {contains: disk, pattern: '(?mi)^[ \d]{5}f(?P<table>[\w#@$]{1,10}) *[iouc][ fpst].{10,20}disk'}
    store: *table
  # A statement's first table, and then one that it joins.
  - line: {contains: exec, pattern: '(?i)exec\s+sql[\s+]+(?:update|(?:insert|merge)\s+into|(?:select|declare|delete|with)\b[^;'']*?\bfrom)\s+(?:(?P<library>\w+)[./])?(?P<table>[a-z][\w#@$]*)'}
    where: &stored {table: not named table|final|lateral, library: not named sysibm|qsys2|qtemp}
    store: *table
  - line: {contains: join, pattern: '(?i)\bjoin\s+(?:(?P<library>\w+)[./])?(?P<table>[a-z][\w#@$]*)\s+(?:as\s+)?(?:\w+\s+)?(?:on|using)\b'}
    where: *stored
    store: *table
examples:
  - file: orders.sqlrpgle
    code: |
      **FREE
      dcl-f ORDHDR usage(*output);
      dcl-f SCREEN workstn;
      dcl-c HOST 'http://credit';
      dcl-pr SendEntry extpgm('QSNDDTAQ');
      end-pr;
      dcl-pr ReadEntry extpgm('QRCVDTAQ');
      end-pr;
      // exec sql values QSYS2.HTTP_GET('http://old/v1') into :reply;
      url = HOST + '/accounts/' + %trim(account);
      exec sql values QSYS2.HTTP_POST(:url, :body) into :reply;
      dcl-proc Notify export;
        url = getenv('MAIL_URL') + '/boxes';
        reply = http_string('PUT' : url);
        SendEntry('PLACED' : 'LIB' : 10 : order);
        ReadEntry('PAID' : 'LIB' : size : order : wait);
        exec sql call QSYS2.SEND_DATA_QUEUE(MESSAGE_DATA => :order, DATA_QUEUE => 'AUDIT');
        QRCVDTAQ('HELD' : 'LIB' : size : order : wait);
        exec sql select name into :name from LIB.CUSTOMER c
          join REGION r on r.id = c.region;
        exec sql fetch next from rows into :row;
      end-proc;
    gives:
      - store db2 database ordhdr
      - store db2 database customer
      - store db2 database region
      - call POST http://credit/accounts/{account}
      - call PUT ${MAIL_URL}/boxes
      - publish data-queue queue PLACED
      - publish data-queue queue AUDIT
      - subscribe data-queue queue PAID
      - subscribe data-queue queue HELD
  - file: picks.rpgle
    code: |2
           FPICKS     IF   E           K DISK
           D RATES           C                   'http://tax/-
           D                                     rates'
           C*                  CALLP     http_get('http://old/v1':file)
           C                   EVAL      rc = http_url_get(RATES + '/' +
           C                               region : file)
           C                   MOVEL     'PACKED'      QUEUE
           C                   CALL      'QSNDDTAQ'
           C                   PARM                    QUEUE
           C                   CALL      'QRCVDTAQ'
           C                   PARM      'PICKED'      NAME             10
    gives: [store db2 database picks, "call GET http://tax/rates/{region}", publish data-queue queue PACKED, subscribe data-queue queue PICKED]
