format: 1
name: swift-usage
summary: What Swift and Rust do with results and messages, by the types that they are decoded to.
language: [swift, rust]
coverage: partial
why: A decoder that is written by hand is read only where it asks for a key.
shapes:
  usage:
    typed: true
    body: [value, bytes, into_inner]
    decodes: [decode, from_str, from_slice, from_value, from_reader, jsonObject]
    passes: [success]
    wrappers: [first, last]
    gets: [get]
    measures: [count, len, isEmpty, is_empty]
    maps: [map, compactMap, flatMap, tryMap, and_then]
    body_keys: [httpBody, parameters]
    query_keys: [queryItems]
    body_calls: [json, form, body]
    query_calls: [query]
    serialises: [encode, data]
examples:
  - code: |
      struct Tide: Codable { let height: Double; let note: String?; let moon: String? }
      func load() async throws {
        let (data, _) = try await URLSession.shared.data(from: URL(string: "http://tides/today")!)
        let tide = try JSONDecoder().decode(Tide.self, from: data)
        print(tide.note)
      }
    reads: ["GET reads {height, note}"]
