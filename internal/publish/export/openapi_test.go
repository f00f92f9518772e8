package export

import (
	"slices"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"

	"estate/ladder/graph"
)

func TestOpenAPIIsValid(t *testing.T) {
	at := "shop/app.py:1"
	text := graph.Shape{Kind: graph.KindString}
	order := graph.Shape{Kind: graph.KindObject, Type: "Page<Order>"}
	g := &graph.Graph{
		Services: []graph.Service{{
			Name: "shop",
			Endpoints: []graph.Endpoint{
				{Method: "ANY", Path: "/files/{path...}"},
				{Method: "RPC", Path: "/shop.Orders/Get"},
				{Method: "GET", Path: "/orders/{id}", Response: &order, Query: &graph.Shape{
					Kind: graph.KindObject, Fields: []graph.Field{{Name: "expand", Shape: text, Required: true, Evidence: at}},
				}},
				{Method: "PUT", Path: "/orders/{key}", Request: &graph.Shape{Kind: graph.KindList, Items: &order}},
				{Method: "GET", Path: "/orders/{id}/lines/{id}"},
				{Method: "GET", Path: "/${PREFIX}/odd{"},
			},
			Types: graph.Types{{Name: "Page<Order>", Evidence: at, Shape: graph.Shape{Kind: graph.KindObject, Fields: []graph.Field{
				{Name: "next", Shape: order, Evidence: at},
				{Name: "state", Shape: graph.Shape{Kind: graph.KindString, Values: []graph.Value{{Text: "paid"}}}, Required: true, Evidence: at},
				{Name: "tags", Shape: graph.Shape{Kind: graph.KindMap}, Evidence: at},
			}}}},
		}},
		Edges: []graph.Edge{{From: "web", To: "shop", Calls: []graph.Call{{Method: "GET", Route: "/orders/{id}"}}}},
	}
	data, err := OpenAPI(g, "shop")
	if err != nil {
		t.Fatal(err)
	}
	doc, err := openapi3.NewLoader().LoadFromData(data)
	if err == nil {
		err = doc.Validate(t.Context())
	}
	if err != nil {
		t.Fatalf("%v\n%s", err, data)
	}
	paths := doc.Paths.InMatchingOrder()
	slices.Sort(paths)
	if want := []string{"/files/{path}", "/orders/{id}", "/orders/{id}/lines/{id2}", "/{PREFIX}/odd%7B"}; !slices.Equal(paths, want) {
		t.Errorf("paths are %v, want %v", paths, want)
	}
	item := doc.Paths.Value("/orders/{id}")
	page := item.Get.Responses.Status(200).Value.Content["application/json"].Schema.Value
	if page.Properties["next"].Value.Properties["state"] == nil || !slices.Equal(page.Required, []string{"state"}) {
		t.Errorf("the recursive type is lost:\n%s", data)
	}
	if item.Get.Parameters.GetByInAndName("query", "expand") == nil || item.Put.RequestBody == nil {
		t.Errorf("the query or the request is lost:\n%s", data)
	}
	if consumers, _ := item.Get.Extensions["x-estate-consumers"].([]any); !slices.Equal(consumers, []any{"web"}) {
		t.Errorf("consumers are %v", consumers)
	}
}
