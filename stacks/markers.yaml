format: 1
name: markers
summary: Files that say something by their name alone.
coverage: weak
why: A service in one of these languages is listed, but its routes and calls are not read.
detect:
  - {file: [tauri.conf.json], stack: tauri, ship: client}
  - {file: [config.ru], runnable: true}
  - {file: ["*.clj", "*.cljs"], uncovered: clojure}
  - {file: ["*.hs"], uncovered: haskell}
  - {file: ["*.erl"], uncovered: erlang}
  - {file: ["*.pl", "*.pm"], uncovered: perl}
  - {file: ["*.cbl", "*.cob"], uncovered: cobol}
  - {file: ["*.fs"], uncovered: fsharp}
  - {file: ["*.vb"], uncovered: visual-basic}
  - {file: ["*.m", "*.mm"], uncovered: objective-c}
  - {file: ["*.ml"], uncovered: ocaml}
  - {file: ["*.r"], uncovered: r}
  - {file: ["*.jl"], uncovered: julia}
  - {file: ["*.zig"], uncovered: zig}
  - {file: ["*.cr"], uncovered: crystal}
  - {file: ["*.pas"], uncovered: pascal}
  - {file: ["*.abap"], uncovered: abap}
  - {file: ["*.bal"], uncovered: ballerina}
