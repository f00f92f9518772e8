package query

import (
	"cmp"
	"fmt"
	"slices"

	"estate/query/internal/syntax"
)

// lead says in one sentence what the rows are.
func (r *request) lead() string {
	rows, form := len(r.Rows.Rows), r.query.Form
	noun := map[syntax.Form]string{
		syntax.Endpoints: "endpoint", syntax.Fields: "known field", syntax.UnusedFields: "unused field", syntax.BrokenCalls: "broken call",
		syntax.Cycles: "cycle", syntax.Services: "service", syntax.Externals: "outside address", syntax.Questions: "open question",
		syntax.Gaps: "gap", syntax.SharedInfra: "shared store", syntax.Changes: "change", syntax.Tables: "table",
	}[form]
	subject := cmp.Or(r.subject, textOf(r.query.Service), "The estate")
	switch {
	case r.query.Where != nil || r.query.Limit != nil:
	case form == syntax.Consumers, form == syntax.Users:
		return counted(len(r.Rows.values("service")), "service", "use") + " " + subject + r.andMaybe()
	case form == syntax.Impact:
		direct := len(slices.DeleteFunc(slices.Clone(r.Affected), func(a Affected) bool { return !a.Direct }))
		text := fmt.Sprintf("A change to %s hits %s directly", subject, count(direct, "service"))
		if rows > direct {
			text += fmt.Sprintf(" and %d through others", rows-direct)
		}
		return text + r.andMaybe()
	case form == syntax.Dependencies:
		return fmt.Sprintf("%s depends on %s.", subject, count(len(r.Rows.values("service")), "service"))
	case form == syntax.Why:
		return fmt.Sprintf("%s uses %s, as %s.", subject, textOf(r.query.To), counted(rows, "line", "show"))
	case form == syntax.Path:
		return fmt.Sprintf("%s reaches %s in %s.", subject, textOf(r.query.To), count(rows, "step"))
	case form == syntax.Changes:
		return fmt.Sprintf("%s has had %s since the previous map.", subject, count(rows, noun))
	case form == syntax.Externals && rows != 1:
		return fmt.Sprintf("%s has %d outside addresses.", subject, rows)
	case noun != "":
		return fmt.Sprintf("%s has %s.", subject, count(rows, noun))
	default:
		return fmt.Sprintf("%s: %s.", r.Title, count(rows, "row"))
	}
	return fmt.Sprintf("%s: %s the clauses.", r.Title, counted(rows, "row", "fit"))
}

// andMaybe ends a sentence with the count of those that are only in doubt.
func (r *request) andMaybe() string {
	if more := without(r.Maybe.values("service"), r.Rows.values("service")); len(more) > 0 {
		return fmt.Sprintf(", and maybe %d more.", len(more))
	}
	return "."
}
