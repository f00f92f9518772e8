package diff

import (
	"testing"

	"estate/internal/diff/report"
	"estate/internal/diff/vanished"
	"estate/ladder/graph"
)

// textOf is a repo with one edited file, and one that stays.
func textOf(before, after, other string) *text {
	files := map[string]string{"view": after, "other": other}
	return &text{
		lost:  vanished.In([]vanished.Edit{{Path: "view", Before: []byte(before), After: []byte(after)}}),
		files: []string{"view", "other"}, read: func(path string) []byte { return []byte(files[path]) },
	}
}

func TestANameThatLeavesTheCodeOfAnUnreadShape(t *testing.T) {
	api := service("api", "repo", "GET /a")
	estate := with(mapOf(api, outsider("shop")), reading("shop", "order.net_total"))
	for name, c := range map[string]struct {
		text *text
		want report.Verdict
	}{
		"renamed":                 {textOf(`out["net_total"] = n`, `out["sum"] = n`, "netTotal"), report.Breaks},
		"a name that is derived":  {textOf("long netTotal;", "long sum;", "total"), report.Breaks},
		"the parent is renamed":   {textOf("{order: o}", "{sale: o}", ""), report.Breaks},
		"another file has it":     {textOf(`out["net_total"] = n`, "", "net_total"), report.Unknown},
		"the wire name stays":     {textOf(`NetTotal int "net_total"`, `Sum int "net_total"`, ""), report.Safe},
		"a name that is not read": {textOf("net_total, tax", "net_total", ""), report.Safe},
	} {
		if r := reportOn(t, &change{repo: "repo", before: mapOf(api), after: mapOf(api), estate: estate,
			text: c.text}); r.Verdict != c.want {
			t.Errorf("%s: want %s, got:\n%s", name, c.want, r.Text())
		}
	}
}

func TestAShapeThatHasTheFieldOutranksTheText(t *testing.T) {
	api := answering("total")
	estate := with(mapOf(api, outsider("shop")), reading("shop", "total"))
	r := reportOn(t, &change{repo: "repo", before: mapOf(api), after: mapOf(api), estate: estate, text: textOf("total", "", "")})
	if r.Verdict != report.Safe {
		t.Errorf("got:\n%s", r.Text())
	}
}

func TestATopicWithNoKnownSenderMayBeOurs(t *testing.T) {
	api := service("api", "repo")
	for want, others := range map[report.Verdict][]graph.Service{
		report.Unknown: nil, report.Safe: {outsider("desk", "publishes loan.overdue")},
	} {
		estate := mapOf(append(others, api, outsider("mailer", "subscribes loan.overdue"))...)
		edit := textOf(`send("loan.overdue")`, `send("loan.late")`, "")
		if r := reportOn(t, &change{repo: "repo", before: mapOf(api), after: mapOf(api), estate: estate, text: edit}); r.Verdict != want {
			t.Errorf("want %s, got:\n%s", want, r.Text())
		}
	}
}
