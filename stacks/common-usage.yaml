format: 1
name: common-usage
summary: The words that the HTTP and messaging libraries of most languages share for a request's and a result's parts.
language: [javascript, python, ruby, php, go, java, kotlin, groovy, scala, csharp, swift, dart, rust, elixir, lua, brightscript]
coverage: partial
why: A value that is stored, or indexed by a variable, is followed no further.
shapes:
  usage:
    body: [body, Body, data, text, json, content, Content, entity, payload]
    envelope: [status, statusCode, status_code, StatusCode, Status, statusText, statusMessage, headers, header, Header, Headers, ok,
      cookies, reason,
      url, config, request, elapsed]
    within: [Records, records, Messages, messages, message, batch, Sns, sns, kinesis]
    payload: [value, Value, Data, Payload, Message, detail, Detail, getValue, getData, getPayload, getBody, getText]
    polls: [poll, Poll, ReadMessage, FetchMessage, PollFetches, Messages, Consume, getmany, getone, NextMsg]
    nested: [Message, detail]
    counters: [i, j, n, idx, index, _]
    equals: [equals, Equals, equalsIgnoreCase, contains, Contains, includes]
    ignores: ["*Error", "*Exception", print, println, printf, debug, info, warn, warning, error, trace, close, Close, "assert*", hashCode]
    skips: [_, e, err, error, ex, exception, reject, ctx, context, callback, done, next, cancellationToken, headers, properties, ack]
    failures: [catch, fail, error, onError, catchError, exceptionally, onFailure, finally, rescue]
    body_keys: [body, Body, data, json, payload, form, content, Content, entity, formData, form_params]
    query_keys: [params, query, Query, qs, searchParams, queryParams, query_params, queryParameters, queryStringParameters]
    address_keys: [url, uri, path]
    options: [url, uri, path, method, type, headers, header, Header, Headers, timeout, auth, cookies, signal, credentials, baseURL,
      baseUrl, description,
      responseType, contentType, dataType, cache, mode, withCredentials, success, error, observe, agent, httpsAgent, validateStatus, retry,
      verify,
      setHeader, addHeader]
    encodes: [urlencode, encode_www_form, to_query, http_build_query, encode_query]
examples:
  - code: |
      async function total(client, id) {
        const reply = await axios.get(`http://tills/sales/${id}?with=tax`, { params: { day: 'today' }, headers: { data: 1 } });
        return reply.status === 200 ? reply.data.total : 0;
      }
    reads: ["GET query {day=today, with} reads {total} escapes {total}"]
