package mcpserver

import (
	"cmp"

	"estate/internal/diff"
	"estate/internal/diff/report"
)

type diffInput struct {
	Dir  string `json:"dir,omitempty" jsonschema:"a folder of the checkout, as an absolute path; the server's working folder unless given"`
	Base string `json:"base,omitempty" jsonschema:"what to compare with: HEAD for what is uncommitted; the main branch unless given"`
	Repo string `json:"repo,omitempty" jsonschema:"what the map calls the repo, if its remote and folder do not tell"`
	limited
}

// answer accepts no break: that is for a person.
func (in diffInput) answer(source estate) (*report.Report, error) {
	return diff.Check(diff.Options{
		Dir: cmp.Or(in.Dir, "."), Base: in.Base, Repo: in.Repo, Workspace: source.workspace, MapFile: source.mapFile,
	})
}

type diffResult struct {
	Repo         string           `json:"repo"`
	Base         report.Base      `json:"base"`
	Verdict      report.Verdict   `json:"verdict" jsonschema:"breaks, unknown or safe"`
	Removed      []report.Finding `json:"removed"`
	Changed      []report.Finding `json:"changed"`
	Unserved     []report.Finding `json:"unserved" jsonschema:"the change's own calls that their targets would refuse"`
	Accepted     []report.Finding `json:"accepted"`
	Indirect     []string         `json:"indirect"`
	LandingOrder []string         `json:"landing_order"`
	Doubts       []string         `json:"doubts" jsonschema:"why the change cannot be called safe"`
	Notes        []string         `json:"notes"`
	bounded
}
