package trace

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"estate/stacks/signal"
)

// texts returns what the values are as strings.
func (r *run) texts(all values) (texts []text) {
	all = r.force(all)
	for _, v := range all {
		// A constant may share its name with a function.
		if v.kind == isFunction && all.hasKind(isText) {
			continue
		}
		more := r.textsOf(v)
		if texts == nil && len(more) == 1 {
			texts = more[:1:1]
			continue
		}
		for _, t := range more {
			texts = withText(texts, t)
		}
	}
	return texts
}

func (r *run) textsOf(v *value) []text {
	if url, ok := v.fields.find("url"); ok && v.kind != isObject {
		return r.texts(r.once(url))
	}
	switch v.kind {
	case isText:
		return []text{v.text}
	case isHandle:
		if key := r.settingKey(v); v.name == signal.HandleSettings && key != "" {
			return r.texts(r.variable(key, nil))
		}
		return []text{{{kind: signal.Hole, open: v.open}}}
	case isInstance:
		// What an object says of itself depends on how it was built, and to try every subclass is costly.
		if v.open != nil {
			break
		}
		for _, name := range [...]string{"toString", "ToString", "String", "__str__", "to_s"} {
			if found, ok := r.field(v, name); ok && r.depth < deepestEvaluation {
				r.depth++
				defer func() { r.depth-- }()
				return r.texts(found)
			}
		}
	case isUnknown:
		if v.open == nil && v.isSetting() {
			if isVariableName(v.lastName()) {
				return r.texts(r.variable(v.lastName(), nil))
			}
			if set := r.setting(propertyText(v.name)[0].name); set != nil {
				return r.texts(set)
			}
			return []text{propertyText(v.name)}
		}
	default:
	}
	return []text{{{kind: signal.Hole, name: v.lastName(), key: v.key, origin: cmp.Or(v.origin, v.lastName()), open: v.open}}}
}

// text evaluates t as a string. What is absent is a hole.
func (r *run) text(t thunk) []text { return orHole(r.texts(r.whole(t))) }

func orHole(texts []text) []text {
	if len(texts) > 0 {
		return texts
	}
	return []text{{{kind: signal.Hole}}}
}

// optional evaluates t as a string. What is absent is empty.
func (r *run) optional(t thunk) []text {
	if texts := r.texts(r.flat(r.whole(t))); len(texts) > 0 && t.node != 0 {
		return texts
	}
	return []text{{}}
}

// flat puts the items of lists in their place.
func (r *run) flat(all values) values { return r.flatUpTo(all, 2*mostTexts) }

func (r *run) flatUpTo(all values, most int) (items values) {
	if !all.hasKind(isList) {
		return all
	}
	for _, v := range all {
		if v.kind != isList {
			items = append(items, v)
		}
		for _, item := range v.items {
			if v.kind == isList && r.depth < deepestEvaluation && len(items) < most {
				r.depth++
				items = append(items, r.flatUpTo(r.whole(item.thunk), most-len(items))...)
				r.depth--
			}
		}
	}
	return items
}

func (r *run) builtin(op signal.Op, t thunk, args []argument) values {
	if len(args) == 0 && op != signal.OpArgument {
		return unknown("")
	}
	switch op {
	case signal.OpConcat:
		return r.concatenated(args)
	case signal.OpJoin:
		return r.fold(r.spread(args), r.optional, text.join)
	case signal.OpResolve:
		if longer, ok := r.lengthened(args); ok {
			return longer
		}
		return r.fold(args, r.optional, resolved)
	case signal.OpFormat:
		return r.format(args)
	case signal.OpReplace:
		return r.replaced(args)
	case signal.OpGlue:
		return r.glued(args)
	case signal.OpVariable, signal.OpArgument, signal.OpDiscover:
		return r.keyed(op, args)
	case signal.OpImport:
		return r.imports(t.f, args[0].thunk)
	case signal.OpProvided:
		return r.providedAs(r.text(args[0].thunk)[0].letters())
	case signal.OpTypeName:
		return r.typeNames(args[0].thunk)
	default:
		return r.edited(op, args)
	}
}

// concatenated adds up texts, or lists.
func (r *run) concatenated(args []argument) values {
	texts := []text{{}}
	for i, arg := range args {
		restore := r.share(i+1 < len(args))
		all := r.whole(arg.thunk)
		if i == 0 && len(all) == 1 && all[0].kind == isList {
			restore()
			return one(value{kind: isList, items: args})
		}
		texts = combine(texts, orHole(r.texts(all)), text.plus)
		restore()
	}
	return textValues(texts)
}

func (r *run) fold(args []argument, read func(thunk) []text, op func(a, b text) text) values {
	texts := []text{{}}
	for i, arg := range args {
		restore := r.share(i+1 < len(args))
		texts = combine(texts, read(arg.thunk), op)
		restore()
	}
	return textValues(texts)
}

// share holds back some steps while more parts are to come, so that a base address which is hard to follow does not cost the path too.
func (r *run) share(moreToCome bool) (restore func()) {
	limit := r.limit
	if moreToCome && r.steps < limit {
		r.limit -= (limit - r.steps) / 4
	}
	return func() { r.steps, r.limit = min(r.steps, r.limit), limit }
}

// lengthened reads an address that is given its own path, and then more, as its path.
func (r *run) lengthened(args []argument) (values, bool) {
	if len(args) != 2 {
		return nil, false
	}
	base, f := args[0], args[1].f
	path := f.Nodes[args[1].node]
	parts := args[1].arguments(path.Args)
	if path.Op != signal.OpJoin && path.Op != signal.OpConcat || len(parts) == 0 {
		return nil, false
	}
	if own := f.Nodes[parts[0].node]; own.Op != signal.OpMember || f.untyped(own.X) != f.untyped(base.node) {
		return nil, false
	}
	parts[0] = base
	return r.builtin(path.Op, base.thunk, parts), true
}

// resolved reads reference as a browser would on a page at base.
func resolved(base, reference text) text {
	switch {
	case reference.namesHost() || len(base) == 0:
		return reference
	case reference.hasPrefix("/"):
		return base.origin().joinFrom(signal.FromRoot, reference)
	}
	return base.joinFrom(signal.FromFolder, reference.trimPrefix("./"))
}

// joinFrom is join where the base may lose some of its path, which is known only once its variables are filled.
func (t text) joinFrom(how string, more text) text {
	if len(t) == 0 || len(more) == 0 || more[0].kind != signal.Literal || more.hasPrefix("?") {
		return t.join(more)
	}
	last := t[len(t)-1]
	if last.isVariable() ||
		how == signal.FromFolder && last.kind == signal.Literal && !strings.HasSuffix(last.name, "/") && t.namesHost() && t.hasPath() {
		return t.plus(text{{kind: signal.Slash, name: how}}).plus(more.trimPrefix("/"))
	}
	return t.join(more)
}

func (r *run) replaced(args []argument) values {
	subject := r.text(args[0].thunk)
	if len(args) < 3 {
		return textValues(subject)
	}
	old := r.text(args[1].thunk)[0]
	if isVersion(old) {
		return textValues(combine(subject, r.text(args[2].thunk), func(a, b text) text { return a.replaceThroughout(old.letters(), b) }))
	}
	// Otherwise only a placeholder is worth filling; other replacements tidy a text that is already right.
	if !old.isLiteral() || len(old.letters()) < 2 || !strings.ContainsAny(old.letters()[:1], "{:<%$[_#") && !signal.IsShouted(old.letters()) {
		return textValues(subject)
	}
	// What a conversion gives when it fails fills no placeholder.
	fillings := r.text(args[2].thunk)
	if filled := slices.DeleteFunc(slices.Clone(fillings), func(t text) bool { return len(t) == 0 }); len(filled) > 0 {
		fillings = filled
	} else if args[2].f.Nodes[args[2].node].Op == signal.OpCall {
		fillings = []text{{{kind: signal.Hole, name: strings.Trim(old.letters(), "{}:<>%$[]")}}}
	}
	return textValues(combine(subject, fillings, func(a, b text) text { return a.replace(old.letters(), b) }))
}

// isVersion accepts "v1", "/v2/" and "1.0".
func isVersion(t text) bool {
	word := strings.Trim(t.letters(), "/")
	return t.isLiteral() && len(word) > 1 && strings.Trim(strings.TrimPrefix(word, "v"), "0123456789.") == "" &&
		strings.ContainsAny(word, "v.") && word[len(word)-1] != '.'
}

func (r *run) glued(args []argument) (all values) {
	if len(args) < 2 {
		return unknown("")
	}
	glue := r.text(args[1].thunk)[0]
	if items, ok := r.restGiven(args[0].thunk); ok {
		return r.gluedItems(items, glue)
	}
	for _, list := range r.eval(args[0].thunk) {
		if list.kind != isList || len(list.items) == 0 {
			all = append(all, list)
		} else {
			all = append(all, r.gluedItems(r.spread(list.items), glue)...)
		}
	}
	return all
}

func (r *run) gluedItems(items []argument, glue text) values {
	texts := []text{{}}
	for i, item := range items {
		if i > 0 {
			texts = combine(texts, []text{glue}, text.plus)
		}
		texts = combine(texts, r.text(item.thunk), text.plus)
	}
	return textValues(texts)
}

func (r *run) imports(from *file, name thunk) (all values) {
	for _, t := range r.text(name) {
		if t.isLiteral() {
			all = append(all, r.module(from, t.letters())...)
		}
	}
	return all
}

func (r *run) typeNames(t thunk) (all values) {
	if node := t.f.Nodes[t.node]; node.Op == signal.OpName && isCapitalised(t.f.Strings[node.Name]) {
		return textValues([]text{literal(t.f.Strings[node.Name])})
	}
	for _, v := range r.eval(t) {
		name := v.typ
		if v.class != nil {
			name = v.class.name
		} else if path := strings.Split(strings.TrimSuffix(strings.TrimSuffix(v.name, ".java"), ".class"), "."); name == "" &&
			isCapitalised(path[len(path)-1]) {
			name = path[len(path)-1]
		}
		if v.open != nil && v.kind != isClass {
			all = append(all, &value{open: v.open})
		} else if name != "" {
			all = append(all, &value{kind: isText, text: literal(name)})
		}
	}
	return all
}

// edits caches the few regular expressions that profiles give.
var edits sync.Map

func compiled(pattern string) *regexp.Regexp {
	cached, known := edits.Load(pattern)
	if !known {
		expression, _ := regexp.Compile(pattern)
		cached, _ = edits.LoadOrStore(pattern, expression)
	}
	expression, _ := cached.(*regexp.Regexp)
	return expression
}

// edited changes each literal of a text, or of every text in a list.
func (r *run) edited(op signal.Op, args []argument) values {
	change := func(s string) text { return literal(strings.ToLower(s)) }
	switch {
	case op == signal.OpExpand:
		change = r.expanded
	case op == signal.OpEdit && len(args) > 1:
		pattern, with := compiled(r.text(args[1].thunk)[0].letters()), ""
		if len(args) > 2 {
			with = r.text(args[2].thunk)[0].letters()
		}
		if pattern == nil {
			return unknown("")
		}
		change = func(s string) text { return literal(pattern.ReplaceAllString(s, with)) }
	}
	var texts []text
	for _, t := range r.texts(r.flat(r.whole(args[0].thunk))) {
		texts = append(texts, t.mapLiterals(change))
	}
	return textValues(texts)
}
