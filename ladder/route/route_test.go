package route

import (
	"slices"
	"strings"
	"testing"
)

var forms = map[string]string{
	"":                              "/",
	"orders/":                       "/orders",
	"//a//b":                        "/a/b",
	"/orders/:id":                   "/orders/{id}",
	"/orders/:id?":                  "/orders/{id?}",
	`/orders/:id(\d+)/lines`:        "/orders/{id}/lines",
	"/orders/<int:id>/":             "/orders/{id}",
	"/orders/{id:int}":              "/orders/{id}",
	"/orders/{id:int?}":             "/orders/{id?}",
	"/orders/{id: [^/]{2,3}}/x":     "/orders/{id}/x",
	"/orders/[id]":                  "/orders/{id}",
	"/orders/${id}?full=1":          "/orders/{id}",
	"/orders/#{id}#top":             "/orders/{id}",
	`^orders/(?P<id>[^/]+)/$`:       "/orders/{id}",
	"/orders/:id(.:format)":         "/orders/{id}",
	"/files/*":                      "/files/{rest...}",
	"/files/**":                     "/files/{rest...}",
	"/files/*name":                  "/files/{name...}",
	"/files/{**name}":               "/files/{name...}",
	"/files/<path:name>":            "/files/{name...}",
	"/files/[[...name]]":            "/files/{name...}",
	"/files/{name:.*}":              "/files/{name...}",
	"/owners/*/pets":                "/owners/{rest}/pets",
	"/videos/{id}/stream.{format}":  "/videos/{id}/stream.{format}",
	"/v1/jobs/{name}:cancel":        "/v1/jobs/{name}:cancel",
	"/shop.CartService/AddItem":     "/shop.CartService/AddItem",
	"/flights/:from-:to":            "/flights/{from}-{to}",
	"/api/v{version:apiVersion}/me": "/api/v{version}/me",
}

func TestNormalize(t *testing.T) {
	for path, want := range forms {
		if got := Normalize(path); got != want {
			t.Errorf("Normalize(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestMatch(t *testing.T) {
	tests := []struct {
		template, path string
		want           bool
	}{
		{"/orders/{id}", "/Orders/42/", true},
		{"/orders/{id}", "/orders/:key", true},
		{"/orders/{id}", "/orders", false},
		{"/orders/{id}", "/orders/1/lines", false},
		{"/orders/search", "/orders/{id}", false},
		{"/orders/{id?}", "/orders", true},
		{"/orders/{id?}", "/orders/7", true},
		{"/files/**", "/files", true},
		{"/files/**", "/files/a/b", true},
		{"/files/**", "/filesystem", false},
		{"/stream.{format}", "/stream.mp4", true},
		{"/stream.{format}", "/stream.{ext}", true},
		{"/stream.{format}", "/stream.", false},
		{"/{a}-{b}.csv", "/x-y.csv", true},
		{"/{a}-{b}.csv", "/xy.csv", false},
	}
	for _, test := range tests {
		if got := Match(test.template, test.path); got != test.want {
			t.Errorf("Match(%q, %q) = %v", test.template, test.path, got)
		}
	}
}

func TestLookupPutsTheMostSpecificFirst(t *testing.T) {
	want := []string{"/a/b.json", "/a/{id}.json", "/a/{id}", "/a/{rest...}", "/{x}/b.json"}
	var table Table[string]
	for _, template := range slices.Backward(want) {
		table.Add(template, template)
	}
	for _, other := range strings.Fields("c d e f g h i j k l") {
		table.Add("/a/"+other, other)
	}
	if got := table.Lookup("/a/b.json"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzNormalize(f *testing.F) {
	for path := range forms {
		f.Add(path)
	}
	f.Fuzz(func(t *testing.T, path string) {
		normal := Normalize(path)
		if !strings.HasPrefix(normal, "/") || strings.Contains(normal, "//") || normal != "/" && strings.HasSuffix(normal, "/") {
			t.Fatalf("Normalize(%q) = %q", path, normal)
		}
		if !Match(path, path) {
			t.Fatalf("%q does not reach itself as %q", path, normal)
		}
	})
}
