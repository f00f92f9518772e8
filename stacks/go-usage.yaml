format: 1
name: go-usage
summary: What Go does with results and messages, by the tags of the structs that they are decoded to.
language: go
coverage: partial
why: A value that is sent down a channel is followed no further.
shapes:
  usage:
    typed: true
    body: [Bytes, GetData]
    envelope: [Request, URL, ContentLength, Error, IsError, Key, Topic, Offset, Partition, Ack, Nack, Commit, Release]
    decodes: [ReadAll, NewDecoder]
    fills: ["Unmarshal*", Decode, DecodeJSON, DataAs, DataTo, ToJSON, SetResult]
    passes: [NopCloser, TeeReader, WithContext, Clone, ToLower, ToUpper, TrimSpace]
    gets: [Get]
    picks: [gjson.Get, gjson.GetBytes]
    digs: [Get, GetBytes]
    equals: [EqualFold]
    measures: [len, cap]
    ignores: [Errorf, "Print*", "Wrap*", "Fatal*", "Info*", "Debug*", "Warn*", "Error*"]
    handlers: [Handle, HandleMessage, ConsumeClaim]
    renders: [ExecuteTemplate, HTML, Render]
    query_keys: [RawQuery]
    body_calls: [SetBody, BodyJSON, SetFormData]
    query_calls: [SetQueryParam, SetQueryParams, SetQueryString, SetQueryParamsFromValues, QueryStruct]
    query_puts: [Set, Add]
    encodes: [Encode, Values, Query]
    serialises: [Encode, NewBufferString, NopCloser]
examples:
  - files:
      main.go: |
        package main
        import ("bytes"; "encoding/json"; "io"; "net/http"; "net/url")
        type Ask struct { Size int `json:"size"`; Note string `json:"note,omitempty"` }
        type Step struct { Name string `json:"step_name"` }
        type Job struct {
          State string `json:"state"`
          Steps []Step `json:"steps"`
          Owner string `json:"owner"`
        }
        func start(size int) (job Job, err error) {
          query := url.Values{}
          query.Set("wait", "yes")
          body, _ := json.Marshal(Ask{Size: size})
          resp, err := http.Post("http://jobs/jobs?"+query.Encode(), "application/json", bytes.NewReader(body))
          data, err := io.ReadAll(resp.Body)
          err = json.Unmarshal(data, &job)
          return
        }
        func show(w http.ResponseWriter, r *http.Request) {
          job, _ := start(1)
          if job.State == "done" {
            pages.ExecuteTemplate(w, "job", map[string]any{"job": job})
          }
        }
      job.html: '{{ define "job" }}{{ range .job.Steps }}{{ .Name }}{{ end }}{{ .Owner }}{{ end }}'
    reads: ["POST query {wait} sends {note?, size} reads {state=done, steps.step_name}"]
