package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// isVariableName takes a short name in capitals, such as URL, for a field's.
func isVariableName(name string) bool { return signal.IsShouted(name) && len(name) > len("URL") }

// propertyText names a setting by its path after the first holder of settings.
func propertyText(path string) text {
	for rest, more := path, true; more; {
		var first string
		if first, rest, more = strings.Cut(rest, "."); more && signal.SenseOf(first)&signal.SenseConfig != 0 {
			return text{{kind: signal.Property, name: rest}}
		}
	}
	return text{{kind: signal.Property, name: path}}
}

// keyed reads a variable, a command-line flag or a discovered address.
func (r *run) keyed(op signal.Op, args []argument) (all values) {
	keys := []text{{}}
	var fallback text
	if len(args) > 0 {
		keys = r.text(args[0].thunk)
	}
	if len(args) > 1 {
		fallback = r.optional(args[1].thunk)[0]
	}
	for _, key := range keys {
		switch {
		case op == signal.OpDiscover && (key.isBareVariable() || len(key) == 1 && key[0].fallback != nil):
			all = append(all, &value{kind: isText, text: literal("http://").plus(key)})
		case !key.isLiteral():
			all = append(all, &value{open: key.opening()})
		case op == signal.OpVariable:
			all = append(all, r.variable(key.letters(), fallback)...)
		case op == signal.OpArgument:
			all = append(all, &value{kind: isText, text: text{{kind: signal.Argument, name: strings.TrimLeft(key.letters(), "-")}}.orElse(fallback)})
		default:
			all = append(all, &value{kind: isText, text: text{{kind: signal.Discovered, name: key.letters()}}})
		}
	}
	return all
}

// noteSetting files a value under its key; one without a key holds settings at their root.
func (s *service) noteSetting(x fact) {
	if key := s.newRun(nil).word(x, "key"); key != "" || !x.has("key") {
		s.settings[key] = append(s.settings[key], x.slot("value"))
	}
}

// variable returns the value that the code itself sets for a key, else the variable.
func (r *run) variable(key string, fallback text) values {
	if set := r.setting(key); set != nil {
		set = slices.Clone(set)
		for i, v := range set {
			if v.text.hasPrefix("http://localhost") || v.text.hasPrefix("http://127.") {
				// That is its value on a developer's machine, and its name says more.
				set[i] = &value{kind: isText, text: text{{kind: signal.Variable, name: key}}.orElse(v.text)}
			}
		}
		return set
	}
	return textValues([]text{text{{kind: signal.Variable, name: key}}.orElse(fallback)})
}

func (r *run) setting(key string) values {
	for end := len(key); len(r.settings) > 0; end = max(0, strings.LastIndexAny(key[:end], ".:")) {
		bound := r.settings[key[:end]]
		bound = bound[:min(len(bound), mostBindings)]
		// A setting may be read from the variable of its own name.
		if slices.ContainsFunc(bound, r.isActive) {
			return nil
		}
		var found values
		for _, t := range bound {
			r.active = append(r.active, t)
			part := r.exported(r.eval(t), 0)
			for name := range strings.FieldsFuncSeq(key[end:], func(c rune) bool { return c == '.' || c == ':' }) {
				part = r.members(part, name)
			}
			if end == 0 {
				part = slices.DeleteFunc(slices.Clone(part), func(v *value) bool { return v.kind == isUnknown })
			}
			r.active, found = r.active[:len(r.active)-1], append(found, part...)
		}
		if found = merge(found); len(found) > 0 && !found[0].isBlank() {
			return found
		}
		if end == 0 {
			break
		}
	}
	return nil
}

func (r *run) expanded(s string) text {
	out, notation := text{}, signal.Shell
	if strings.Contains(s, "${") && !strings.Contains(strings.ReplaceAll(s, "${", ""), "$") {
		notation = signal.Braces
	}
	for _, p := range imported(notation.Parse(s)) {
		piece := text{p}
		if p.kind == signal.Variable {
			if set := r.texts(r.variable(p.name, p.fallback)); len(set) > 0 {
				piece = set[0]
			}
		}
		out = out.plus(piece)
	}
	return out
}
