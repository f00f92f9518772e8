package helm

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
)

// logicFunctions compare, choose and reckon.
func (e *Engine) logicFunctions() map[string]function {
	ordered := func(holds func(order int) bool) function {
		return func(a arguments) any {
			if text, ok := a.at(0).(string); ok {
				return holds(cmp.Compare(text, a.text(1)))
			}
			return holds(cmp.Compare(a.decimal(0), a.decimal(1)))
		}
	}
	isKind := func(a arguments) any {
		kind, wanted := kindOf(a.at(1)), cmp.Or(kindOfType(a.text(0)), a.text(0))
		return kind == wanted || kind == "float64" && strings.HasPrefix(wanted, "int")
	}
	whole := func(a arguments) any { return a.number(0) }
	table := map[string]function{
		"eq":        func(a arguments) any { return e.has(a.rest().all, a.at(0)) },
		"ne":        func(a arguments) any { return !e.equal(a.at(0), a.at(1)) },
		"deepEqual": func(a arguments) any { return e.equal(a.at(0), a.at(1)) },
		"lt":        ordered(func(order int) bool { return order < 0 }), "le": ordered(func(order int) bool { return order <= 0 }),
		"gt": ordered(func(order int) bool { return order > 0 }), "ge": ordered(func(order int) bool { return order >= 0 }),
		"empty":    func(a arguments) any { return isEmpty(a.at(0)) },
		"default":  func(a arguments) any { return orElse(firstGiven(list{a.at(1)}), a.at(0)) },
		"coalesce": func(a arguments) any { return firstGiven(a.all) },
		"all":      func(a arguments) any { return !slices.ContainsFunc(a.all, isEmpty) },
		"any":      func(a arguments) any { return firstGiven(a.all) != nil },
		"ternary": func(a arguments) any {
			if isEmpty(a.at(2)) {
				return a.at(1)
			}
			return a.at(0)
		},
		"kindIs": isKind, "typeIs": isKind, "typeIsLike": isKind,
		"kindOf": func(a arguments) any { return kindOf(a.at(0)) },
		"typeOf": func(a arguments) any {
			return strings.NewReplacer("map", dictType, "slice", listType, "invalid", "<nil>").Replace(kindOf(a.at(0)))
		},
		"int": whole, "int64": whole, "atoi": whole, "toDecimal": whole,
		"float64":       func(a arguments) any { return a.decimal(0) },
		"add1":          func(a arguments) any { return a.number(0) + 1 },
		"floor":         func(a arguments) any { return math.Floor(a.decimal(0)) },
		"ceil":          func(a arguments) any { return math.Ceil(a.decimal(0)) },
		"round":         func(a arguments) any { return math.Round(a.decimal(0)) },
		"semverCompare": func(a arguments) any { return satisfies(a.text(1), a.text(0)) },
		"semver": func(a arguments) any {
			v := versionOf(a.text(0))
			return dict{"Major": v[0], "Minor": v[1], "Patch": v[2], "Original": a.text(0)}
		},
	}
	for name, f := range map[string]func(x, y float64) float64{
		"add": func(x, y float64) float64 { return x + y }, "sub": func(x, y float64) float64 { return x - y },
		"mul": func(x, y float64) float64 { return x * y }, "div": func(x, y float64) float64 { return x / cmp.Or(y, 1) },
		"mod": func(x, y float64) float64 { return math.Mod(x, cmp.Or(y, 1)) }, "max": math.Max, "min": math.Min,
	} {
		reckon := func(a arguments) float64 {
			result := a.decimal(0)
			for i := 1; i < len(a.all); i++ {
				result = f(result, a.decimal(i))
			}
			return max(-1e15, min(result, 1e15))
		}
		table[name], table[name+"f"] = func(a arguments) any { return int(reckon(a)) }, func(a arguments) any { return reckon(a) }
	}
	return table
}

func firstGiven(values list) any {
	if i := slices.IndexFunc(values, func(value any) bool { return !isEmpty(value) }); i >= 0 {
		return values[i]
	}
	return nil
}

const dictType, listType = "map[string]interface {}", "[]interface {}"

// kindOf calls every number a float64, as those of a values file are to Helm.
func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "invalid"
	case string:
		return "string"
	case bool:
		return "bool"
	case int, float64:
		return "float64"
	case list:
		return "slice"
	}
	return "map"
}

func kindOfType(name string) string {
	switch name {
	case dictType:
		return "map"
	case listType:
		return "slice"
	case "<nil>":
		return "invalid"
	}
	return ""
}

// versionOf reads v1.2.3-rc1 as 1, 2 and 3.
func versionOf(text string) (version [3]int) {
	text = strings.TrimPrefix(text, "v")
	for i, part := range strings.SplitN(text[:strings.IndexAny(text+"-", "-+")], ".", 3) {
		version[i], _ = strconv.Atoi(part)
	}
	return version
}

// satisfies reads constraints such as ">=1.19-0", "^2.1" and ">= 1.2, < 2 || 3.x".
func satisfies(text, constraints string) bool {
	have := versionOf(text)
	return slices.ContainsFunc(strings.Split(constraints, "||"), func(all string) bool {
		operator := ""
		for _, word := range strings.Fields(strings.ReplaceAll(all, ",", " ")) {
			written := strings.TrimLeft(word, "<>=!^~")
			if operator += word[:len(word)-len(written)]; written == "" {
				continue
			}
			if !meets(have, operator, written) {
				return false
			}
			operator = ""
		}
		return true
	})
}

func meets(have [3]int, operator, written string) bool {
	want := versionOf(written)
	stated := min(3, 1+strings.Count(strings.TrimRight(written[:strings.IndexAny(written+"-", "-+")], ".xX*"), "."))
	order := slices.Compare(have[:stated], want[:stated])
	switch operator {
	case ">":
		return order > 0
	case ">=", "=>":
		return order >= 0
	case "<":
		return order < 0
	case "<=", "=<":
		return order <= 0
	case "!=":
		return order != 0
	case "^":
		return order >= 0 && have[0] == want[0]
	case "~", "~>":
		return order >= 0 && slices.Equal(have[:min(stated, 2)], want[:min(stated, 2)])
	}
	return order == 0 || written == "*"
}
