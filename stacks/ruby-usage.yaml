format: 1
name: ruby-usage
summary: What Ruby does with results and messages, and how Rails fills its views.
language: ruby
coverage: partial
why: Members that method_missing answers are taken for fields.
shapes:
  usage:
    body: [parsed_response, parsed_content, parse, to_hash, to_h]
    envelope: [code, "success?"]
    decodes: [JSON.parse, Oj.load, JSON.decode, parse]
    passes: [Array, OpenStruct.new, new]
    wrappers: [to_s, to_i, to_sym, downcase, deep_symbolize_keys, each, uniq, sort, reverse, flatten]
    gets: [fetch, dig]
    digs: [dig]
    values: [values]
    equals: ["include?", "eql?", "in?"]
    ignores: [puts, p, raise]
    measures: [count, size, length, "empty?", "nil?", "present?", "blank?", "any?", keys]
    maps: [filter_map]
    handlers: [perform, process, work, call, consume]
    skips: [req, request]
    renders: [render]
    contexts: [locals]
    fields_shown: true
examples:
  - files:
      app/controllers/tills_controller.rb: |
        class TillsController < ApplicationController
          def show
            reply = Faraday.post("http://tills/counts", { day: "monday" }.to_json)
            @till = JSON.parse(reply.body)
            return if @till.dig("float", "pence") > 9
          end
        end
      app/views/tills/show.html.erb: <% @till["sales"].each do |sale| %><%= sale["total"] %><% end %>
    reads: ["POST sends {day=monday} reads {float.pence, sales.total}"]
