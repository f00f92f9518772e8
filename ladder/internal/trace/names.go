package trace

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"estate/stacks/signal"
)

// lookup finds a name in the scopes around its use, then among the file's imports, then in the whole service.
func (r *run) lookup(from scopeRef, name string, env *frame) values {
	for scope := from; ; scope = scope.parent() {
		if c := scope.f.classes[scope.id]; c != nil {
			// Where names must be imported, a method must also say "this".
			if !scope.f.Shared && scope != from {
				continue
			}
			if found, ok := r.field(r.selfOf(c, from, env), name); ok {
				return found
			}
		} else if len(scope.f.bound(scope.id, name)) > 0 {
			return named(r.boundIn(scope, name, env), name)
		}
		if scope.id == 0 {
			break
		}
	}
	if found := r.passedOn(from.f, name); found != nil {
		return found
	}
	return r.sharedName(from.f, name)
}

// sharedName finds what a name means anywhere in the service, nearest to the file from.
func (r *run) sharedName(from *file, name string) values {
	if c := r.classNamed(from, name); c != nil && from.Shared {
		return values{scopeValue(c.parts[0], nil)}
	}
	candidates := r.shared[name]
	if candidates == nil && from.Shared && (signal.IsShouted(name) || from.importing(name) != "") {
		candidates = r.service.members[name]
	}
	var found values
	for _, b := range nearest(from, name, candidates, func(b binding) *file { return b.f }) {
		found = append(found, r.once(thunk{f: b.f, node: b.Node})...)
	}
	if found != nil {
		return named(merge(found), name)
	}
	if found := r.moduleNamed(from, name); found != nil {
		return found
	}
	return one(value{name: name, label: name, module: from.importing(name)})
}

// moduleNamed returns the module of a name, in a language where each file is one and needs no import.
func (r *run) moduleNamed(from *file, name string) values {
	if !from.NamedModules || name < "a" {
		return nil
	}
	if files := r.modules.resolve(from, name); files != nil {
		return moduleValue(files, name)
	}
	return nil
}

// importing returns the import that ends in name.
func (f *file) importing(name string) string {
	for _, module := range f.Imports {
		if path.Base(module) == name {
			return module
		}
	}
	return ""
}

// named gives what is not known the name that it was found under.
func named(all values, name string) values {
	all = slices.Clone(all)
	for i, v := range all {
		if v.kind == isUnknown && !v.isSetting() && v.module == "" && signal.Verb(v.lastName()) == "" || v.kind == isInstance && v.env == nil && !strings.Contains(v.name, ".") {
			copied := *v
			if copied.name = name; signal.SenseOf(v.name)&signal.SenseConfig != 0 && signal.SenseOf(name)&signal.SenseConfig == 0 && v.kind == isUnknown {
				copied.name = v.name
			}
			all[i] = &copied
		}
	}
	return all
}

func (r *run) boundIn(scope scopeRef, name string, env *frame) (all values) {
	for _, node := range scope.f.bound(scope.id, name) {
		all = append(all, r.once(thunk{scope.f, node, env})...)
	}
	return merge(all)
}

// passedOn finds a name in the modules of which a file imports everything.
func (r *run) passedOn(f *file, name string) values {
	for _, node := range f.bound(0, signal.Everything) {
		t := thunk{f: f, node: node}
		if slices.Contains(r.active, t) {
			continue
		}
		r.active = append(r.active, t)
		found := r.members(r.eval(t), name)
		r.active = r.active[:len(r.active)-1]
		if len(found) > 0 && found[0].kind != isUnknown {
			return found
		}
	}
	return nil
}

func (r *run) module(from *file, name string) values {
	if files := r.modules.resolve(from, name); files != nil {
		return moduleValue(files, name)
	}
	if strings.HasPrefix(name, ".") {
		return unknown(path.Base(name))
	}
	return one(value{name: path.Base(name), module: name})
}

func moduleValue(files []*file, name string) values {
	first := files[0]
	folder := len(files) > 1 || !first.Entry && path.Base(stem(first.path)) != path.Base(name) && path.Base(first.path) != path.Base(name)
	return one(value{kind: isModule, files: files, folder: folder, at: scopeRef{first, 0}, name: name})
}

// classUnder returns the class that Outer::Name means: the one in a folder, or a type, named for Outer.
func (s *service) classUnder(outer *value, name string) *class {
	if outer.kind != isUnknown && outer.kind != isClass || name >= "a" {
		return nil
	}
	for _, c := range s.classes[name] {
		first, want := c.parts[0], signal.FoldKey(outer.lastName())
		if first.f.Shared && want != "" && (strings.EqualFold(signal.FoldKey(path.Base(first.f.dir)), want) || first.parent().name() == outer.lastName()) {
			return c
		}
	}
	return nil
}

func (r *run) members(objects values, name string) (all values) {
	for _, object := range r.force(objects) {
		all = append(all, r.member(object, name)...)
	}
	return merge(all)
}

func (r *run) member(v *value, name string) values {
	if t, ok := v.fields.find(name); ok {
		return r.once(t)
	}
	if c := r.classUnder(v, name); c != nil {
		return values{scopeValue(c.parts[0], nil)}
	}
	switch v.kind {
	case isObject:
		for _, spread := range slices.Backward(v.items) {
			if found := r.members(r.once(spread.thunk), name); len(found) > 0 && !found[0].isBlank() {
				return found
			}
		}
		return nil
	case isHandle:
		return r.handleMember(v, name)
	case isText:
		if name == "url" || name == "href" || strings.EqualFold(signal.LastWord(name), "value") {
			return values{v}
		}
		return nil
	case isInstance, isClass:
		if v.open != nil && slices.ContainsFunc(v.class.family(), (*class).hasCases) {
			return one(value{name: name, open: v.open})
		}
		if found, ok := r.field(v, name); ok && (v.kind != isClass || len(found) == 0 || !found[0].isBlank() || !v.class.hasCases()) {
			return found
		}
		if v.kind == isClass && (name == "new" || name == "class" || name == "self") {
			return values{v}
		}
		if v.kind == isClass && v.class.hasCases() {
			return one(value{kind: isInstance, class: v.class, env: &frame{}, name: name, label: name})
		}
		return r.unboundField(v, name)
	case isModule:
		return r.moduleMember(v, name)
	case isUnknown:
		if found := r.looseField(v, name); found != nil {
			return found
		}
	default:
	}
	return one(value{name: v.name + "." + name, module: v.module, open: v.open})
}

// handleMember reads a member of a holder of settings as a longer key.
func (r *run) handleMember(v *value, name string) values {
	if v.name != signal.HandleSettings {
		if v.open != nil {
			return one(value{name: name, open: v.open})
		}
		return nil
	}
	key := strings.TrimPrefix(r.settingKey(v)+"."+name, ".")
	if isVariableName(name) {
		return r.variable(key, nil)
	}
	return one(value{kind: isHandle, name: signal.HandleSettings, text: literal(key)})
}

func (r *run) settingKey(v *value) string {
	if t, ok := v.fields.find("key"); ok {
		if keys := r.texts(r.eval(t)); len(keys) > 0 {
			return keys[0].letters()
		}
	}
	return v.text.letters()
}

func (r *run) moduleMember(v *value, name string) (all values) {
	for _, f := range v.files {
		if f.Shared || !v.folder {
			all = append(all, r.boundIn(scopeRef{f, 0}, name, nil)...)
		}
	}
	if len(all) > 0 {
		return named(merge(all), v.name+"."+name)
	}
	f := v.files[0]
	if found := r.passedOn(f, name); found != nil && !v.folder {
		return found
	}
	if whole := r.exported(values{v}, 0); whole[0] != v && !v.folder {
		return r.members(whole, name)
	}
	if f.NamedModules {
		return r.sharedName(f, name)
	}
	if inner := r.modules.at(f, path.Join(f.dir, name), true); inner != nil && (f.Entry || v.folder) {
		return moduleValue(inner, name)
	}
	return unknown(path.Base(v.name) + "." + name)
}

// field finds a member in an object's class, its ancestors and, where the class is only the declared one, its descendants.
func (r *run) field(object *value, name string) (values, bool) {
	if t, ok := object.fields.find(name); ok {
		return r.once(t), true
	}
	var bound []thunk
	for _, c := range object.class.lineage() {
		if own := c.own(name); bound == nil || !bound[0].isFunction() && bound[0].isDeclaration() {
			bound = append(bound, own...)
		}
	}
	if object.env == nil && object.kind == isInstance {
		for _, c := range object.class.family()[1:] {
			bound = append(bound, c.own(name)...)
		}
	}
	if given, ok := object.env.named(name); ok && !slices.ContainsFunc(bound, thunk.isComputed) {
		// A constant that is assigned over from outside was only a default.
		all, set := r.once(given), r.looseField(object, name)
		if set != nil && len(all) == 1 && all[0].kind == isText && all[0].text.isLiteral() {
			return set, true
		}
		return merge(append(all, set...)), true
	}
	if bound == nil {
		return nil, false
	}
	var all values
	env := &frame{self: object}
	for _, t := range bound {
		t.env = env
		all = append(all, r.once(t)...)
	}
	return r.configured(object, name, merge(all), !slices.ContainsFunc(bound, thunk.isComputed)), true
}

func (t thunk) isFunction() bool { return t.f.Nodes[t.node].Op == signal.OpScope }

// isDeclaration says that a binding gives a type at most.
func (t thunk) isDeclaration() bool {
	node := t.f.Nodes[t.node]
	return node.Op == signal.OpHole || node.Op == signal.OpTyped && t.f.Nodes[node.X].Op == signal.OpHole
}

// isComputed says that a binding is more than a declaration with a constant default.
func (t thunk) isComputed() bool {
	node := t.f.Nodes[t.node]
	if node.Op == signal.OpTyped {
		node = t.f.Nodes[node.X]
	}
	return node.Op != signal.OpHole && node.Op != signal.OpText
}

// configured turns what is left unknown of a field into a property that a framework may fill.
func (r *run) configured(object *value, name string, all values, plain bool) values {
	key := r.propertyPath(object, name)
	if plain && object.kind == isInstance && !signal.IsShouted(name) {
		if set := r.looseField(object, name); set != nil {
			return set
		}
		if open := r.openConstruction(object); open != nil && (len(all) == 0 || all[0].kind != isText) {
			return reopened(all, name, open)
		}
	}
	isConfig := object.kind == isInstance && signal.SenseOf(key[:len(key)-len(name)])&signal.SenseConfig != 0
	if isConfig && len(all) == 1 && all[0].kind == isText && all[0].text.isLiteral() && !signal.IsShouted(name) && signal.SenseOf(name)&signal.SenseLocator != 0 {
		return textValues([]text{propertyText(key).orElse(all[0].text)})
	}
	if isConfig {
		name = key
	}
	if len(all) == 0 {
		return unknown(name)
	}
	return named(all, name)
}

func reopened(all values, name string, open *opening) values {
	if len(all) == 0 {
		all = unknown(name)
	}
	copied := *all[0]
	if copied.open = open; copied.kind == isUnknown {
		copied.name = name
	}
	return values{&copied}
}

// openConstruction returns who could tell an object's fields, if they may be given by name as it is built.
func (r *run) openConstruction(object *value) *opening {
	if object.env != nil || r.isClosed(object.class.parts[0]) {
		return nil
	}
	if object.open != nil {
		return object.open
	}
	return &opening{object.class.parts[0], object.class}
}

// propertyPath names a field as configuration would, after a first part that tells whether it is any.
func (r *run) propertyPath(object *value, name string) string {
	if prefix, ok := r.defined(object.class.parts[0], "config"); ok {
		return strings.TrimSuffix("config."+prefix.letters(), ".") + "." + name
	}
	if strings.Contains(object.name, ".") {
		return object.name + "." + name
	}
	return object.class.name + "." + name
}

// unboundField is a member that the class does not declare, or whose declaration was not kept.
func (r *run) unboundField(object *value, name string) values {
	if field, isGetter := gotten(name); isGetter {
		if found, ok := r.field(object, field); ok {
			return found
		}
		name = field
	}
	return r.configured(object, name, nil, true)
}

// gotten returns the field that a getter is named after.
func gotten(method string) (string, bool) {
	if rest, ok := strings.CutPrefix(method, "get"); ok && rest != "" && unicode.IsUpper(rune(rest[0])) {
		return strings.ToLower(rest[:1]) + rest[1:], true
	}
	return method, false
}

// looseField finds what is assigned to a field from outside, on an object of the same class or name.
func (r *run) looseField(object *value, name string) (all values) {
	// A field that is set all over the code is data.
	const mostTried = 12
	if len(r.loose[name]) > mostTried {
		return nil
	}
	for _, b := range r.loose[name] {
		if slices.ContainsFunc(r.receiverOf(b), func(v *value) bool {
			if v.class != nil && object.class != nil {
				return v.class.relatedTo(object.class)
			}
			return v.kind == isUnknown && (object.class != nil && b.f.dir == object.class.parts[0].f.dir || v.name != "" && v.name == object.name)
		}) {
			all = append(all, r.once(thunk{f: b.f, node: b.Node})...)
		}
	}
	if all = merge(all); len(all) == 0 || all[0].isBlank() {
		return nil
	}
	return all
}

// receiverOf returns the object whose field a binding sets.
func (s *service) receiverOf(b binding) values {
	key := nodeRef{b.f, b.On}
	if _, known := s.receivers[key]; !known {
		s.receivers[key] = nil
		s.receivers[key] = s.briefRun().eval(thunk{f: b.f, node: b.On})
	}
	return s.receivers[key]
}

func (r *run) index(objects values, args []argument) (all values) {
	keys := r.texts(r.eval(args[0].thunk))
	for _, object := range r.force(r.exported(objects, 0)) {
		switch {
		case object.kind == isList && len(object.items) > 0 && len(keys) == 1 && keys[0].letters() == "0":
			all = append(all, r.eval(object.items[0].thunk)...)
		case object.kind == isText:
			all = append(all, object)
		case len(keys) == 1 && keys[0].letters() < "A" && keys[0].isLiteral():
			all = append(all, &value{name: object.lastName()})
		case (len(keys) == 0 || !keys[0].isLiteral()) && firstOpening(keys) == nil && r.addressesIn(object) != nil:
			all = append(all, r.addressesIn(object)...)
		case len(keys) == 0 || !keys[0].isLiteral():
			all = append(all, &value{name: object.lastName(), open: firstOpening(keys)})
		default:
			for _, key := range keys {
				all = append(all, r.member(object, key.letters())...)
			}
		}
	}
	return merge(all)
}

// addressesIn returns the entries of a table if all are addresses, any of which an unknown key may pick.
func (r *run) addressesIn(table *value) (all values) {
	if table.kind != isObject {
		return nil
	}
	for _, entry := range table.fields.own {
		texts := r.text(entry.thunk)
		if !texts[0].namesHost() {
			return nil
		}
		all = append(all, textValues(texts)...)
	}
	return all
}

func firstOpening(texts []text) *opening {
	for _, t := range texts {
		if open := t.opening(); open != nil {
			return open
		}
	}
	return nil
}
