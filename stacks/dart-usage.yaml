format: 1
name: dart-usage
summary: What Dart, Elixir, Lua and BrightScript do with results, which they read by key.
language: [dart, elixir, lua, brightscript]
coverage: partial
why: Models that a tool generates are read only if they are checked in.
shapes:
  usage:
    body: [bodyBytes]
    decodes: [jsonDecode, decode, "decode!", ParseJson, parsejson]
    passes: [from]
    measures: [length, isEmpty, isNotEmpty, count]
    maps: [map, then]
    serialises: [jsonEncode, encode, "encode!", FormatJson, formatjson]
examples:
  - code: |
      load() async {
        final reply = await http.post(Uri.parse('http://pens/nibs'), body: jsonEncode({'width': 2}));
        print(jsonDecode(reply.body)['metal']);
      }
    reads: ["POST sends {width} reads {metal}"]
