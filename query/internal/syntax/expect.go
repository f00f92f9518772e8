package syntax

import (
	"errors"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
)

// Slot is the kind of free text that may come next.
type Slot string

// The slots, in the words of an error message.
const (
	NoSlot          Slot = ""
	ServiceSlot     Slot = "a service"
	TopicSlot       Slot = "a topic"
	InfraSlot       Slot = "the name of a store or broker"
	PathSlot        Slot = "a path"
	FieldSlot       Slot = "a field"
	FileSlot        Slot = "a file"
	ExportSlot      Slot = "an export"
	TableSlot       Slot = "a table"
	TableColumnSlot Slot = "a column of the table"
	ColumnSlot      Slot = "a column"
	ValueSlot       Slot = "a value"
	NumberSlot      Slot = "a whole number"
)

// Expectation is what may follow the start of a query.
type Expectation struct {
	// SoFar is what the start says.
	SoFar    *Query
	Keywords []string
	Slot     Slot
	// Method and End say whether a method, or nothing more, would do.
	Method, End bool
}

// Expect asks the grammar itself, by trying each kind of token after start.
func Expect(start string) Expectation {
	soFar, err := parse(start)
	next := Expectation{SoFar: soFar, End: err == nil}
	fits := func(token string) bool { return canContinue(start + " " + token) }
	if fits("name") {
		next.Slot, next.Keywords = freeSlot(start, soFar)
		return next
	}
	next.Keywords = slices.DeleteFunc(keywords(), func(keyword string) bool {
		return !fits(keyword) || keyword == "field" && soFar.Path == nil && soFar.Topic == nil ||
			keyword == "export" && (soFar.Path != nil || soFar.Service == nil)
	})
	next.Method = fits("GET")
	if fits("/") {
		next.Slot = PathSlot
	} else if fits("1") {
		next.Slot = NumberSlot
	}
	return next
}

func keywords() []string {
	var words []string
	for _, f := range allForms {
		first, _, _ := strings.Cut(string(f.form), " ")
		words = append(words, first)
	}
	words = append(slices.Compact(words), "of", "field", "export", "column", "infra", "calls", "from", "to", "depth")
	words = append(words, operators...)
	return append(words, "in", "not", "and", "or", "asc", "desc", "where", "order", "by", "limit")
}

// canContinue says whether text is a query, or the start of one.
func canContinue(text string) bool {
	_, err := parse(text)
	failure, ok := errors.AsType[participle.Error](err)
	return err == nil || ok && failure.Position().Offset == len(text)
}

// freeSlot says what a word means at a place where any word would do, and which keywords are special there.
func freeSlot(start string, soFar *Query) (Slot, []string) {
	probe, _ := parse(start + " name")
	is := func(term *Term) bool { return term != nil && term.Offset > len(start) }
	switch {
	case is(probe.Service) && (soFar.Form == Consumers || soFar.Form == Fields):
		return ServiceSlot, []string{"topic"}
	case is(probe.Service) && soFar.Form == Impact:
		return ServiceSlot, []string{"topic", "infra", "file"}
	case is(probe.Service) && soFar.Form == Outage:
		return ServiceSlot, []string{"infra"}
	case is(probe.Service), is(probe.To):
		return ServiceSlot, nil
	case is(probe.Topic):
		return TopicSlot, nil
	case is(probe.Infra) && soFar.Form == Users:
		return InfraSlot, []string{"table"}
	case is(probe.Export):
		return ExportSlot, nil
	case is(probe.Table):
		return TableSlot, nil
	case is(probe.Column):
		return TableColumnSlot, nil
	case is(probe.Infra):
		return InfraSlot, nil
	case is(probe.File):
		return FileSlot, nil
	case is(probe.Field):
		return FieldSlot, nil
	case is(probe.Path):
		return PathSlot, nil
	case canContinue(start + " name ="):
		return ColumnSlot, []string{"not", "("}
	case canContinue(start + " name desc"):
		return ColumnSlot, nil
	}
	return ValueSlot, nil
}
