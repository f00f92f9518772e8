package synth

var netHTTP = stack{
	fixed: []File{
		{Path: "go.mod", Text: "module git.example.com/acme/%[1]s\n\ngo 1.23\n"},
		{Path: "Dockerfile", Text: "FROM golang:1.23\nCOPY . .\nRUN go build -o /server .\nEXPOSE 8080\nCMD [\"/server\"]\n"},
	},
	routes: File{Path: "main.go", Text: `package main

import (
	"encoding/json"
	"log"
	"net/http"
)

func main() {
	mux := http.NewServeMux()
%[4]s	log.Fatal(http.ListenAndServe(":8080", mux))
}
`},
	route: `	mux.HandleFunc("%[1]s %[4]s", func(w http.ResponseWriter, r *http.Request) {
		json.NewEncoder(w).Encode(map[string]any{"id": r.PathValue("id"), "status": "open", "total": %[5]d})
	})
`,
	client:     File{Path: "internal/clients/%[2]s/client.go", Text: "package %[2]s\n\nimport (\n\t\"context\"\n\t\"net/http\"\n%[4]s"},
	configured: "\t\"os\"\n)\n\nvar base = os.Getenv(\"%[1]s\")\n",
	literal:    ")\n\nconst base = \"%[1]s\"\n",
	call: `
func Send%[5]d(ctx context.Context, id string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.Method%[2]s, base+"%[4]s", nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(request)
}
`,
	routeID: "{id}", callID: `"+id+"`,
	source: File{Path: "internal/%[5]s/%[2]s.go", Text: "package domain\n\nimport (\n\t\"fmt\"\n\t\"log/slog\"\n\t\"time\"\n)\n%[4]s"},
	logic: []string{`
// %[1]s%[3]s%[5]d works out the total of a %[2]s from its open %[4]s.
func %[1]s%[3]s%[5]d(%[2]s *%[3]s, %[4]s []Item) (total int64, err error) {
	if len(%[4]s) == 0 {
		return 0, fmt.Errorf("%[2]s %%q needs %[4]s", %[2]s.ID)
	}
	for _, item := range %[4]s {
		total += item.Amount
	}
	slog.Debug("about to %[1]s", "total", total)
	return total, nil
}
`, `
type %[3]s%[5]d struct {
	ID      string
	Created time.Time
}

func (r %[3]s%[5]d) Expired(now time.Time) bool { return now.Sub(r.Created) > 24*time.Hour }
`},
	test: File{Path: "internal/%[5]s/%[2]s_test.go", Text: "package domain\n\nimport \"testing\"\n%[4]s"},
	check: `
func Test%[3]s%[5]d(t *testing.T) {
	if got := %[1]s%[3]s(sample.%[4]s); got != 2 {
		t.Errorf("got %%d", got)
	}
}
`,
	ignore: "/server\n*.test\n*.out\nvendor/\n.idea/\n",
}
