package deed

import (
	"reflect"
	"strings"
	"testing"
)

func TestEditsAddToTheDeedAndSettle(t *testing.T) {
	edit := func(data []byte) []byte {
		callers := []Caller{{"web", "rest", false}, {"app", "rest", true}, {"web", "grpc", false}}
		data, err := SetNeighbours(data, Neighbours{}, Neighbours{[]string{"web", "app", "web"}, callers})
		if err == nil {
			data, err = AddConsumes(data, Dependency{Service: "tax", Via: "rest"})
		}
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	once := edit([]byte(sample))
	want := strings.Replace(sample, "budget_code", "  - service: tax\n    via: rest\nbudget_code", 1) +
		"related_repos:\n  - app\n  - web\nconsumed_by:\n  - service: app\n    via: rest\n" +
		"    client: true\n  - service: web\n    via: grpc, rest\n"
	if string(once) != want {
		t.Errorf("got:\n%s\nwant:\n%s", once, want)
	}
	if twice := edit(once); !reflect.DeepEqual(twice, once) {
		t.Errorf("a second edit gave:\n%s", twice)
	}
	if got, err := SetNeighbours([]byte(sample), Neighbours{}, Neighbours{}); string(got) != sample {
		t.Errorf("no neighbours gave:\n%s%v", got, err)
	}
}
