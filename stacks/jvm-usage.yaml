format: 1
name: jvm-usage
summary: What Java and Kotlin do with results and messages, and how Spring fills its views.
language: [java, kotlin, groovy, scala]
coverage: partial
why: A mapper that a tool generates is followed no further.
rules:
  - match: "@Query($name)"
    on: param
    wire: {from: query, name: $name}
  - match: "@QueryMap|SpringQueryMap"
    on: param
    wire: {from: query}
  - match: "@Field($name)"
    on: param
    wire: {from: body, name: $name}
shapes:
  usage:
    typed: true
    extensions: true
    body: [getBody, getEntity, getContent, readEntity, bodyAsText, bodyAsString, bodyToMono, bodyToFlux, string, getResponseBody, getData]
    envelope: ["getStatus*", code, isSuccessful, getHeaders, "getHeader*", getMessageId, getReceiptHandle, messageId, receiptHandle, key,
      offset, topic]
    within: [getRecords, getMessages]
    decodes: [readValue, readTree, fromJson, decodeFromString, parseString, parseObject, JSONObject, JSONArray, treeToValue, convertValue,
      parse]
    passes: [ofNullable, AsyncResult, String, toString, ArrayList, HashSet, fromIterable, just, success, Success, valueOf]
    wrappers: [name]
    same: ["getAs*", getOrNull, getOrThrow, getOrElse, getClass]
    gets: [get, path, at, getOrDefault, getString, getInt, getLong, getDouble, getBoolean, getJSONObject, getJSONArray, getJsonObject,
      "getAs*", "opt*",
      findValue, has, hasNonNull, containsKey]
    digs: [at]
    values: [values, elements]
    adds: [emit, postValue]
    measures: [size, length, isEmpty, isNotEmpty, isPresent, isNull, nonNull, isBlank, isNotBlank]
    suffixes: [OrBuilder, List, Count, Map]
    maps: [flatMapMany, mapTo, thenApplyAsync]
    handlers: [onMessage, handleMessage, handleRequest, handle, accept, onResponse, onSuccess, onNext]
    skips: [call, channel, acknowledgment, session]
    opens: [with, apply, run]
    adapts: [MessageListenerAdapter, setMessageListener]
    mappers: ["*Mapper", "*Converter"]
    renders: [ModelAndView]
    shows: [addAttribute, addObject]
    body_calls: [post, put, patch, method, POST, PUT, body, bodyValue, setBody, setEntity, buildPost, buildPut, sendJson]
    query_calls: [queryParam, queryParams, queryParamIfPresent, replaceQueryParam, addParameter, setParameter, addQueryParameter,
      appendQueryParameter,
      parameter, queryString]
    query_puts: [put, add, set]
    serialises: ["*Entity", entity, json, ofString, ofByteArray, fromValue, create, toRequestBody, JSONObject]
examples:
  - files:
      Card.java: |
        class Card {
          @JsonProperty("last_digits") private String tail;
          private String brand;
          private Kind kind;
          public String getTail() { return tail; }
          public String getBrand() { return brand; }
          public Kind getKind() { return kind; }
          boolean isDebit() { return kind == Kind.DEBIT; }
        }
        enum Kind { @JsonProperty("debit") DEBIT, CREDIT }
      Cards.java: |
        import org.springframework.web.reactive.function.client.WebClient;
        class Cards {
          private WebClient web;
          Card check(String number) {
            return web.post().uri("http://cards/checks").bodyValue(Map.of("number", number, "live", true)).retrieve().bodyToMono(Card.class).block();
          }
          void show(Shop shop) {
            Card card = check("1");
            if (card.isDebit()) System.out.println(card.getTail() + shop.getBrand());
          }
        }
    reads: ["POST sends {live, number} reads {kind=debit, last_digits}"]
  - file: Fares.kt
    code: |
      import retrofit2.http.*
      data class Fare(@SerializedName("price_p") val price: Int, val zone: String?)
      data class Filter(val peak: Boolean)
      interface Fares {
        @POST("fares/find") suspend fun find(@Query("from") from: String, @QueryMap more: Filter, @Field("to") to: String): List<Fare>
      }
      class Screen(private val fares: Fares) {
        suspend fun load() { fares.find("a", more, "b").forEach { println(it.price) } }
      }
    reads: ["POST query {from, peak?} sends {to} reads {price_p}"]
