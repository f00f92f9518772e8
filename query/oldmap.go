package query

import (
	"cmp"
	"fmt"

	"estate/query/internal/syntax"
)

// withinMap takes the outcome of a query, and keeps an earlier version's map from saying that there is none of what it never recorded.
func (r *request) withinMap(outcome error) error {
	asked := map[syntax.Form]string{
		syntax.Fields: "fields", syntax.UnusedFields: "fields", syntax.Tables: "tables", syntax.Deprecated: "what is deprecated",
	}[r.query.Form]
	switch {
	case r.query.Table != nil:
		asked = "tables"
	case r.query.Export != nil:
		asked = "exports"
	case asked == "" || outcome != nil:
		return outcome
	}
	unplaced, err := r.m.Unplaced()
	if err != nil || !unplaced.NotKept {
		return cmp.Or(outcome, err)
	}
	if outcome != nil {
		return r.query.Errorf(cmp.Or(r.query.Table, r.query.Export), "this map is from a version that did not record %s: export it again", asked)
	}
	if len(r.Rows.Rows) == 0 {
		r.Reason = fmt.Sprintf("This map is from a version that did not record %s: export it again.", asked)
	}
	return nil
}
