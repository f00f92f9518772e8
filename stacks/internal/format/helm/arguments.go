package helm

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// function is one of Helm's. It takes what it can from arguments of the wrong type, since a value may be missing that the installer gives.
type function func(arguments) any

type arguments struct {
	e   *Engine
	all list
}

// charged makes a function pay for the size of what it takes and gives.
func (e *Engine) charged(f function) func(...any) any {
	return func(all ...any) any {
		for _, argument := range all {
			e.spend(size(argument))
		}
		result := f(arguments{e, all})
		e.spend(size(result))
		return result
	}
}

// size leaves maps out, which are mostly only handed on or looked into. What walks one pays for that.
func size(value any) int {
	switch value := value.(type) {
	case string:
		return 1 + len(value)/bytesPerStep
	case list:
		return 1 + len(value)/4
	}
	return 1
}

// measure pays for all that is in a value, and so stops at one that holds itself.
func (e *Engine) measure(value any, depth int) {
	if e.spend(size(value)); depth > maxNesting {
		panic(errLimit)
	}
	switch value := value.(type) {
	case list:
		for _, item := range value {
			e.measure(item, depth+1)
		}
	case dict:
		for key, item := range value {
			e.spend(size(key))
			e.measure(item, depth+1)
		}
	}
}

func (e *Engine) text(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return value
	}
	e.measure(value, 0)
	return fmt.Sprint(value)
}

func (a arguments) at(i int) any {
	if i < 0 || i >= len(a.all) {
		return nil
	}
	return a.all[i]
}

func (a arguments) rest() arguments   { return arguments{a.e, a.all[min(1, len(a.all)):]} }
func (a arguments) last() any         { return a.at(len(a.all) - 1) }
func (a arguments) text(i int) string { return a.e.text(a.at(i)) }
func (a arguments) number(i int) int  { return int(a.decimal(i)) }

// whole returns an argument that is about to be walked.
func (a arguments) whole(i int) any {
	a.e.measure(a.at(i), 0)
	return a.at(i)
}

func (a arguments) decimal(i int) float64 {
	switch value := a.at(i).(type) {
	case int:
		return float64(value)
	case float64:
		return value
	case string:
		number, _ := strconv.ParseFloat(value, 64)
		return number
	case bool:
		if value {
			return 1
		}
	}
	return 0
}

func (a arguments) list(i int) list {
	items, _ := a.at(i).(list)
	return items
}

func (a arguments) dict(i int) dict { return asDict(a.at(i)) }

// texts leaves out what is missing.
func (a arguments) texts() (texts []string) {
	for i, value := range a.all {
		if value != nil {
			texts = append(texts, a.text(i))
		}
	}
	return texts
}

func listOf(texts []string) list {
	items := make(list, len(texts))
	for i, text := range texts {
		items[i] = text
	}
	return items
}

func (e *Engine) sortedKeys(entries dict) []string {
	e.spend(len(entries))
	return slices.Sorted(maps.Keys(entries))
}

func isEmpty(value any) bool {
	switch value := value.(type) {
	case list:
		return len(value) == 0
	case dict:
		return len(value) == 0
	case files:
		return len(value) == 0
	}
	return value == nil || value == "" || value == false || value == 0 || value == 0.0
}
