package guard

import (
	"slices"

	"estate/internal/guard/rules"
)

// Rule is a rule as it is shown to a person.
type Rule struct {
	ID      string   `json:"id"`
	Why     string   `json:"why"`
	Instead string   `json:"instead"`
	Refuses []string `json:"refuses"`
	Passes  []string `json:"passes"`
}

// Rules lists the rules with their examples.
func Rules() []Rule {
	var all []Rule
	for _, r := range rules.All() {
		all = append(all, Rule{r.ID, r.Line("why"), r.Line("instead"), slices.Collect(r.Lines("deny")), slices.Collect(r.Lines("pass"))})
	}
	return all
}
