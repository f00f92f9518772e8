package graph

// Partial is a repo that may make calls which the map lacks, since it was not read whole, or not on its main branch.
type Partial struct {
	// Repo is its folder.
	Repo string `json:"repo"`
	// Reason is a phrase, such as "sparse checkout".
	Reason string `json:"reason"`
}

func (p Partial) String() string { return p.Repo + " (" + p.Reason + ")" }
