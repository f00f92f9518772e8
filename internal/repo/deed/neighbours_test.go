package deed

import (
	"strings"
	"testing"
)

func TestOnlyWhatTheLastMapToldIsTakenOut(t *testing.T) {
	const head, web = "repo:\n  name: pay\n", "consumed_by:\n  - service: web\n    via: rest\n"
	none, rest := Neighbours{}, Neighbours{Callers: []Caller{{"web", "rest", false}}}
	app := Neighbours{Callers: []Caller{{"app", "rest", true}, {"web", "rest", false}}}
	const appEntry = "consumed_by:\n  - service: app\n    via: rest\n    client: true\n"
	for name, c := range map[string]struct {
		before    string
		last, now Neighbours
		after     string
	}{
		"ours goes":              {web, rest, none, "consumed_by: []\n"},
		"theirs stays":           {web, none, none, web},
		"their key holds it":     {web + "    desk: 4\n", rest, none, web + "    desk: 4\n"},
		"their comment holds it": {"consumed_by:\n  - service: web # slow\n    via: rest\n", rest, none, ""},
		"an inner comment too":   {"consumed_by:\n  - service: web\n    # slow\n    via: rest\n", rest, none, ""},
		"their kind gains ours": {"consumed_by:\n  - service: web\n    via: file # daily\n", none, rest,
			"consumed_by:\n  - service: web\n    via: file, rest # daily\n"},
		"their kind outlasts it": {"consumed_by:\n  - service: web\n    via: file, rest\n", rest, none,
			"consumed_by:\n  - service: web\n    via: file\n"},
		"two entries of a caller": {"consumed_by:\n  - service: web\n    via: file\n  - service: web\n    via: rest\n", rest, rest, ""},
		"a bare name is filled":   {"consumed_by:\n  - web\n", none, rest, web},
		"a list on one line":      {"consumed_by: [{service: web, via: rest, desk: 4}]\n", rest, rest, ""},
		"comments move along": {
			"consumed_by:\n  # Until 2030.\n  - bank # by post\n  - service: web\n    via: rest\n    desk: 4\n", rest, app,
			appEntry + "  # Until 2030.\n  - bank # by post\n  - service: web\n    via: rest\n    desk: 4\n",
		},
		"related names": {
			"related_repos:\n  - zoo\n  - gone\n  - noted # ask Kim\n",
			Neighbours{Related: []string{"gone", "noted"}}, Neighbours{Related: []string{"app"}},
			"related_repos:\n  - app\n  - zoo\n  - noted # ask Kim\n",
		},
	} {
		if c.after == "" {
			c.after = c.before
		}
		for _, ending := range []string{"\n", "\r\n"} {
			saved := strings.NewReplacer("\n", ending).Replace
			if got, err := SetNeighbours([]byte(saved(head+c.before)), c.last, c.now); string(got) != saved(head+c.after) {
				t.Errorf("%s: got %q, %v\nwant %q", name, got, err, saved(head+c.after))
			}
		}
	}
}
