format: 1
name: redis-queues
summary: Redis lists and streams that carry work from one service to another.
language: [python, javascript, ruby, php, java, kotlin, csharp]
coverage: partial
why: A list is known by its key alone, and only the first of several is read. A stream is missed where its reader gives it in a list of plain arguments and acknowledges nothing.
rules:
  # A list may be plain data, so a push counts only once something is seen to take from it.
  - match: $_.lpush|rpush|lPush|rPush|leftPush|rightPush|ListLeftPush|ListRightPush|ListLeftPushAsync|ListRightPushAsync($key, $body)
    publish: {broker: redis, topic: $key, guess: yes, body: $body}
  - match: $_.blpop|brpop($timeout, $key)
    file: \.(java|kt)$
    subscribe: {broker: redis, topic: $key, run: $self}
  - match:
      - $_.lpop|rpop|blpop|brpop|lPop|rPop|blPop|brPop|brpoplpush|blmove|blMove($key)
      - $_.leftPop|rightPop|ListLeftPop|ListRightPop|ListLeftPopAsync|ListRightPopAsync($key)
    subscribe: {broker: redis, topic: $key, run: $self}
  - match: $_.xadd|xAdd|StreamAdd|StreamAddAsync($key, $body)
    publish: {broker: redis, topic: $key, body: $body}
  # Clients differ in how they are told which stream to read, but all acknowledge alike.
  - match: $_.xack|xAck|StreamAcknowledge|StreamAcknowledgeAsync|StreamRead|StreamReadAsync|StreamReadGroup|StreamReadGroupAsync($key, $_)
    subscribe: {broker: redis, topic: $key, run: $self}
  - match: ["$_.xRead(key: $key)", "$_.xReadGroup($_, $_, key: $key)"]
    subscribe: {broker: redis, topic: $key, run: $self}
examples:
  - file: a.py
    code: |
      cache.rpush("ballots", body)
      cache.brpop("counts", timeout=5)
      cache.xadd("sales", fields)
      cache.xack("returns", "tills", entry)
    gives: ["publish? redis ballots", subscribe redis counts, publish redis sales, subscribe redis returns]
  - file: a.js
    code: "client.xReadGroup('tills', 'one', { key: 'sales', id: '>' });"
    gives: [subscribe redis sales]
  - file: A.java
    code: 'class A { void run() { jedis.blpop(0, "ballots"); redis.opsForList().rightPop("counts"); } }'
    gives: [subscribe redis ballots, subscribe redis counts]
  - file: A.cs
    code: 'db.ListLeftPopAsync("ballots");'
    gives: [subscribe redis ballots]
