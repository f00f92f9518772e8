package helm

import (
	"maps"
	"reflect"
	"slices"
)

// collectionFunctions are those of Sprig for lists and dictionaries, and text/template's own.
func (e *Engine) collectionFunctions() map[string]function {
	newList := func(a arguments) any { return append(list{}, a.all...) }
	push := func(a arguments) any { return append(slices.Clone(a.list(0)), a.at(1)) }
	filtered := func(drop func(a arguments, i int) bool) function {
		return func(a arguments) any {
			kept := list{}
			for i, item := range a.list(0) {
				if !drop(a, i) {
					kept = append(kept, item)
				}
			}
			return kept
		}
	}
	chosen := func(wanted bool) function {
		return func(a arguments) any {
			e.spend(len(a.dict(0)))
			entries, keys := maps.Clone(a.dict(0)), a.rest().texts()
			maps.DeleteFunc(entries, func(key string, _ any) bool { return slices.Contains(keys, key) != wanted })
			return entries
		}
	}
	return map[string]function{
		"list": newList, "tuple": newList, "append": push, "push": push,
		"prepend": func(a arguments) any { return append(list{a.at(1)}, a.list(0)...) },
		"first":   func(a arguments) any { return arguments{e, a.list(0)}.at(0) },
		"last":    func(a arguments) any { return arguments{e, a.list(0)}.last() },
		"rest":    filtered(func(_ arguments, i int) bool { return i == 0 }),
		"initial": filtered(func(a arguments, i int) bool { return i == len(a.list(0))-1 }),
		"compact": filtered(func(a arguments, i int) bool { return isEmpty(a.list(0)[i]) }),
		"uniq":    filtered(func(a arguments, i int) bool { return e.has(a.list(0)[:i], a.list(0)[i]) }),
		"without": filtered(func(a arguments, i int) bool { return e.has(a.all[1:], a.list(0)[i]) }),
		"has":     func(a arguments) any { return e.has(a.list(1), a.at(0)) },
		"concat": func(a arguments) any {
			items := list{}
			for i := range a.all {
				items = append(items, a.list(i)...)
			}
			return items
		},
		"reverse":   func(a arguments) any { items := slices.Clone(a.list(0)); slices.Reverse(items); return items },
		"toStrings": func(a arguments) any { return listOf(arguments{e, a.list(0)}.texts()) },
		"sortAlpha": func(a arguments) any { return listOf(slices.Sorted(slices.Values(arguments{e, a.list(0)}.texts()))) },
		"until":     func(a arguments) any { return e.count(0, a.number(0), 1) },
		"untilStep": func(a arguments) any { return e.count(a.number(0), a.number(1), a.number(2)) },
		"slice":     slice,
		"len":       func(a arguments) any { return length(a.at(0)) },
		"index":     func(a arguments) any { return dig(a.at(0), a.rest()) },

		"dict": func(a arguments) any {
			entries := dict{}
			for i := 0; i < len(a.all); i += 2 {
				put(entries, a.text(i), a.at(i+1))
			}
			return entries
		},
		"get":    func(a arguments) any { return orElse(a.dict(0)[a.text(1)], "") },
		"set":    func(a arguments) any { entries := a.dict(0); put(entries, a.text(1), a.at(2)); return entries },
		"unset":  func(a arguments) any { delete(a.dict(0), a.text(1)); return a.dict(0) },
		"hasKey": func(a arguments) any { return a.dict(0)[a.text(1)] != nil },
		"pick":   chosen(true), "omit": chosen(false),
		"dig": func(a arguments) any {
			keys := max(len(a.all)-2, 0)
			return orElse(dig(a.last(), arguments{e, a.all[:keys]}), a.at(keys))
		},
		"pluck": func(a arguments) any {
			items := list{}
			for i := range a.rest().all {
				if item := a.dict(i + 1)[a.text(0)]; item != nil {
					items = append(items, item)
				}
			}
			return items
		},
		"keys": func(a arguments) any {
			items := list{}
			for i := range a.all {
				items = append(items, listOf(e.sortedKeys(a.dict(i)))...)
			}
			return items
		},
		"values": func(a arguments) any {
			items := list{}
			for _, key := range e.sortedKeys(a.dict(0)) {
				items = append(items, a.dict(0)[key])
			}
			return items
		},
		"merge":          func(a arguments) any { return e.mergeAll(a, false) },
		"mergeOverwrite": func(a arguments) any { return e.mergeAll(a, true) },
		"deepCopy":       func(a arguments) any { return layOver(dict{}, dict{"": a.whole(0)})[""] },
	}
}

func orElse(value, fallback any) any {
	if value == nil {
		return fallback
	}
	return value
}

func (e *Engine) has(items list, wanted any) bool {
	return slices.ContainsFunc(items, func(item any) bool { return e.equal(item, wanted) })
}

func (e *Engine) equal(a, b any) bool {
	e.measure(a, 0)
	return reflect.DeepEqual(a, b)
}

func (e *Engine) count(from, to, step int) list {
	items := list{}
	for i := from; step > 0 && i < to || step < 0 && i > to; i += step {
		e.spend(1)
		items = append(items, i)
	}
	return items
}

func length(value any) int {
	switch value := value.(type) {
	case string:
		return len(value)
	case list:
		return len(value)
	case dict:
		return len(value)
	case files:
		return len(value)
	}
	return 0
}

func slice(a arguments) any {
	end := length(a.at(0))
	if len(a.all) > 2 {
		end = max(0, min(end, a.number(2)))
	}
	start := max(0, min(end, a.number(1)))
	if text, ok := a.at(0).(string); ok {
		return text[start:end]
	}
	return slices.Clone(a.list(0)[start:end])
}

func dig(value any, keys arguments) any {
	for i := range keys.all {
		switch in := value.(type) {
		case dict:
			value = in[keys.text(i)]
		case list:
			value = arguments{keys.e, in}.at(keys.number(i))
		default:
			return nil
		}
	}
	return value
}

// mergeAll merges into its first argument, as Sprig does. Unless it is to overwrite, only what is empty there is replaced.
func (e *Engine) mergeAll(a arguments, overwrite bool) dict {
	into := a.dict(0)
	for i := 1; i < len(a.all); i++ {
		e.merge(into, a.dict(i), overwrite, 0)
	}
	return into
}

func (e *Engine) merge(into, from dict, overwrite bool, depth int) {
	if depth > maxNesting {
		panic(errLimit)
	}
	for _, key := range e.sortedKeys(from) {
		inner, isDict := into[key].(dict)
		if more, ok := from[key].(dict); ok && isDict {
			e.merge(inner, more, overwrite, depth+1)
		} else if overwrite || isEmpty(into[key]) {
			put(into, key, from[key])
		}
	}
}
