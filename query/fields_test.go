package query

import (
	"slices"
	"testing"

	"estate/ladder/graph"
	"estate/query/mapdb"
)

func fieldsSource() Source {
	text := graph.Shape{Kind: graph.KindString}
	object := func(fields ...graph.Field) *graph.Shape { return &graph.Shape{Kind: graph.KindObject, Fields: fields} }
	field := func(name string, shape graph.Shape) graph.Field {
		return graph.Field{Name: name, Shape: shape, Evidence: "till/api.go:1"}
	}
	reads := func(path, at string) *graph.Reads {
		return &graph.Reads{Fields: []graph.FieldUse{{Path: path, Evidence: at}}}
	}
	call := func(from string, call graph.Call) graph.Edge {
		call.Method, call.Path, call.Route, call.Evidence = "POST", "/sales", "/sales", from+"/a.js:1"
		return graph.Edge{From: from, To: "till", Via: graph.ViaREST, Rung: graph.ByPath, Calls: []graph.Call{call}}
	}
	return Source{Map: mapdb.FromGraph(&graph.Graph{
		Gaps: []graph.Gap{},
		Services: []graph.Service{
			{Name: "audit",
				Topics: []graph.Topic{{Name: "sold", Role: graph.Subscribes, Evidence: []string{"audit/a.js:1"}, Reads: reads("sum", "audit/a.js:4")}}},
			{Name: "kiosk"}, {Name: "proxy"},
			{
				Name: "till",
				Endpoints: []graph.Endpoint{{
					Method: "POST", Path: "/sales", Request: object(field("coupon", text), field("item", text)),
					Response: object(field("card", graph.Shape{Type: "Card"}), field("note", *object(field("text", text)))),
				}},
				Topics: []graph.Topic{{Name: "sold", Role: graph.Publishes, Message: object(field("clerk", text), field("sum", text))}},
				Types:  graph.Types{{Name: "Card", Shape: *object(field("brand", text), field("digits", text))}},
			},
		},
		Edges: []graph.Edge{
			{From: "audit", To: "till", Via: graph.ViaQueue, Rung: graph.ByPath, Calls: []graph.Call{{Topic: "sold", Evidence: "audit/a.js:1"}}},
			call("kiosk", graph.Call{
				Reads: reads("card.digits", "kiosk/a.js:7"), Sends: &graph.Sends{
					Whole: true, Fields: []graph.FieldUse{{Path: "item", Evidence: "kiosk/a.js:2"}},
				},
			}),
			call("proxy", graph.Call{Reads: &graph.Reads{Escapes: []graph.FieldUse{{Path: "card", Evidence: "proxy/a.js:3"}}}}),
		},
	})}
}

func TestFieldQueries(t *testing.T) {
	wantAnswers(t, fieldsSource(), []answerCase{
		{"fields of till POST /sales where part = response", "field type users maybe",
			"card/object/kiosk/proxy card.brand/string//proxy card.digits/string/kiosk/proxy note/object// note.text/string//", ""},
		{"fields of till where part = request order by field desc limit 1", "field users maybe", "item/kiosk/proxy", ""},
		{"fields of topic sold", "field users", "clerk/ sum/audit", ""},
		{"consumers of till POST /sales field card.digits", "service evidence", "kiosk/kiosk/a.js:7", "proxy"},
		{"consumers of till /sales field coupon", "service", "", "proxy"},
		{"consumers of till /sales field note", "service", "", ""},
		{"consumers of topic sold field sum", "service evidence", "audit/audit/a.js:4", ""},
		{"unused fields of till", "field maybe", "coupon/proxy card.brand/proxy note/ clerk/", ""},
	})
}

func TestAFieldThatIsNotThereIsAnError(t *testing.T) {
	wantErrors(t, fieldsSource(), map[string]string{
		"consumers of till POST /sales field card.digit": "did you mean card.digits",
		"consumers of topic sold field weight":           "`fields of topic sold` lists them",
		"consumers of till field card":                   "name that first",
		"fields of till POST /sails":                     "did you mean POST /sales",
	})
}

func TestFieldsAreCompleted(t *testing.T) {
	if _, words := fieldsSource().Complete("consumers of till POST /sales field card."); !slices.Equal(words,
		[]string{"card.brand", "card.digits"}) {
		t.Errorf("got %q", words)
	}
}
