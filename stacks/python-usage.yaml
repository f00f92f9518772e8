format: 1
name: python-usage
summary: What Python does with results and messages, and how Flask, Django and Jinja fill templates.
language: python
coverage: partial
why: A value that is set by setattr, or kept in a database, is followed no further.
shapes:
  usage:
    body: [read]
    envelope: [raise_for_status, error, topic, key, offset, partition]
    decodes: [loads, load, json, decode, b64decode, decrypt, deserialize]
    passes: [str, int, iter, next, reversed, set, filter, enumerate, zip, chain, copy, cast, max, min]
    gets: [get, pop, setdefault]
    picks: [getattr]
    values: [values]
    entries: [items]
    adds: [update, extend, insert]
    measures: [len, isinstance, bool, hasattr, keys]
    skips: [ch, channel, method, sender]
    handlers: [handle, __call__, on_message, run]
    ambient: [g, session]
    shown: [g, context_processor]
    renders: [render_template, render, render_to_string, TemplateResponse]
    prepares: {get_context_data: template_name}
    contexts: [context]
    options: [files, stream, allow_redirects]
    serialises: [encode]
examples:
  - files:
      shop.py: |
        import requests
        from flask import render_template
        from pydantic import BaseModel, Field
        class Pen(BaseModel):
            nib: str
            ink: str = Field(..., alias="inkColour")
            cap: str = "steel"
        class Shelf:
            def __init__(self, raw):
                self._raw = raw
            @property
            def full(self):
                return self._raw["used"] > 9
        def pen():
            found = Pen(**requests.get("http://pens/pens/1", params={"with": "ink"}).json())
            print(found.ink)
        def shelf():
            data = {"row": 1}
            data["side"] = "left"
            reply = requests.post("http://pens/shelves", json=data)
            return render_template("shelf.html", shelf=Shelf(reply.json()["data"]))
      templates/shelf.html: "{% if shelf.full and shelf.wood == 'oak' %}{% include 'label.html' %}{% endif %}"
      templates/label.html: "{{ shelf.label | upper }}"
    reads:
      - GET query {with=ink} reads {inkColour, nib}
      - POST sends {row, side=left} reads {data.label, data.used, data.wood=oak}
  - code: |
      import json
      from kafka import KafkaConsumer
      for record in KafkaConsumer("pens", bootstrap_servers="kafka:9092"):
          print(json.loads(record.value).get("nib"), record.offset)
      @app.task(name="refill")
      def refill(self, colour):
          pass
    reads: ["reads {nib, offset?}", "reads {colour}"]
