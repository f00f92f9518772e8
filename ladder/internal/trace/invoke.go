package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// callee is what a call's function may be, and what it is called on.
type callee struct {
	name      string
	receivers values
	targets   values
	args      []argument
}

// calleeName returns the name that a call is made by, and the node of its receiver.
func (f *file) calleeName(call *signal.Node) (name string, receiver int32) {
	node := f.Nodes[call.X]
	if node.Op == signal.OpTyped {
		node = f.Nodes[node.X]
	}
	switch node.Op {
	case signal.OpMember:
		return f.Strings[node.Name], node.X
	case signal.OpScope:
		return f.Strings[f.Scopes[node.X].Name], 0
	case signal.OpName, signal.OpParam, signal.OpHole:
		return f.Strings[node.Name], 0
	default:
		return "", 0
	}
}

func (r *run) callee(t thunk, call *signal.Node) callee {
	c := callee{args: t.arguments(call.Args)}
	var receiver int32
	c.name, receiver = t.f.calleeName(call)
	if t.f.Nodes[call.X].Op != signal.OpMember {
		c.targets = bestOverloads(r.whole(t.with(call.X)), c.args)
		return c
	}
	c.receivers = r.force(r.eval(t.with(receiver)))
	for _, v := range c.receivers {
		if v.kind == isText || v.kind == isHandle {
			continue
		}
		for _, target := range r.exported(r.member(v, c.name), 0) {
			if v.self != nil && target.kind == isFunction {
				copied := *target
				copied.env = &frame{self: v.self}
				target = &copied
			}
			c.targets = append(c.targets, target)
		}
	}
	if !slices.ContainsFunc(c.targets, func(v *value) bool { return v.kind != isUnknown }) {
		if extensions := r.extensions(t.f, c.name); extensions != nil {
			c.targets, c.args = extensions, append([]argument{{thunk: t.with(receiver)}}, c.args...)
		}
	}
	c.targets = bestOverloads(c.targets, c.args)
	return c
}

// extensions returns the functions of a name that take their receiver as their first parameter.
func (r *run) extensions(from *file, name string) (found values) {
	for _, b := range nearest(from, name, r.service.members[name], func(b binding) *file { return b.f }) {
		if node := b.f.Nodes[b.Node]; node.Op == signal.OpScope && b.f.Scopes[node.X].Extends {
			found = append(found, scopeValue(scopeRef{b.f, node.X}, nil))
		}
	}
	return found
}

// called works out the result of a call.
func (r *run) called(t thunk, call *signal.Node) (all values) {
	c := r.callee(t, call)
	for _, target := range c.targets {
		switch {
		case target.kind == isFunction && len(c.args) == 0 && len(c.receivers) == 1 && c.receivers[0].kind == isInstance && target.at.result().isDeclaration():
			// An accessor with no body, which a framework implements.
			field, _ := gotten(c.name)
			all = append(all, r.configured(c.receivers[0], field, r.invoke(target, nil), false)...)
		case target.kind == isFunction && len(c.args) > int(target.at.scope().Params.Count) && buildsAddress(c.name):
			// It takes any number of parts, in a loop that is not followed.
			all = append(all, r.joinedArguments(c.args)...)
		case target.kind == isFunction:
			all = append(all, r.invoke(target, c.args)...)
		case target.kind == isClass:
			all = append(all, &value{kind: isInstance, class: target.class, typ: target.class.name, env: &frame{args: c.args}})
		case target.kind == isInstance && t.f.Nodes[call.X].Op == signal.OpSelf:
			all = append(all, &value{kind: isInstance, class: target.class, env: &frame{args: c.args}})
		case target.kind == isInstance && target.label != "", target.kind == isUnknown && target.open != nil && c.receivers != nil && c.receivers[0].kind == isInstance:
			all = append(all, target)
		case len(c.args) == 0 && (target.kind != isUnknown || c.receivers != nil && c.receivers[0].class != nil):
			// A getter that was read as its field.
			all = append(all, target)
		}
	}
	if all = merge(all); len(all) > 0 && !all[0].isBlank() {
		return all
	}
	return r.foreignCall(t, c)
}

func (r *run) invoke(function *value, args []argument) values {
	scope := function.at.scope()
	if scope.Result == 0 {
		// A function that fills in "this" is a constructor by another name.
		if name := function.name; name != "" && name[0] < 'a' && name[0] != '_' && function.at.owner() == nil && !function.at.f.Shared {
			return values{scopeValue(scopeRef{function.at.f, 0}, nil)}
		}
		return nil
	}
	result := thunk{function.at.f, scope.Result, &frame{scope: function.at, args: args, outer: function.env}}
	const deepestRecursion = 2
	again := 0
	for _, t := range r.active {
		if t.f == result.f && t.node == -result.node {
			again++
		}
	}
	if again >= deepestRecursion {
		return nil
	}
	r.active = append(r.active, thunk{f: result.f, node: -result.node})
	all := r.eval(result)
	r.active = r.active[:len(r.active)-1]
	return all
}

// foreignCall guesses the result of a call into a library that no rule describes. Builders and
// conversions give back what they are called on, and a function named for addresses joins its arguments.
func (r *run) foreignCall(t thunk, c callee) (all values) {
	for _, v := range c.receivers {
		switch {
		case v.kind == isHandle && v.name == signal.HandleSettings, v.kind == isObject && c.name == "get":
			all = append(all, r.settingCall(v, c.args)...)
		case v.kind == isHandle && (t.f.isSink(t.node) && v.name != signal.HandleRouter || v.name == signal.HandleRPC && !keepsStub(c.name)):
			return unknown("")
		case v.kind == isText, v.kind == isHandle, v.kind == isList, v.kind == isUnknown && v.fields != nil && !t.f.isSink(t.node),
			v.kind == isUnknown && isConversion(c.name) && signal.SenseOf(v.lastName())&signal.SenseLocator != 0,
			v.kind == isUnknown && v.isSetting() && signal.SenseOf(v.lastName())&signal.SenseLocator != 0 && !strings.HasPrefix(c.name, "get"):
			all = append(all, v)
		}
	}
	if all != nil {
		return merge(all)
	}
	if c.name == "" && len(c.targets) > 0 {
		c.name = c.targets[0].lastName()
	}
	result := value{name: c.name}
	if c.receivers == nil {
		result.label = c.name
	}
	if origin := append(slices.Clone(c.receivers), c.targets...); len(origin) > 0 {
		result.module = origin[0].module
		if c.receivers != nil && len(c.args) == 0 {
			field, _ := gotten(c.name)
			result.name, result.open = origin[0].name+"."+field, origin[0].open
			if isConversion(c.name) {
				result.name = origin[0].name
			}
		}
	}
	if isConversion(c.name) && len(c.args) > 0 {
		node := t.f.Nodes[c.args[0].node]
		if node.Op == signal.OpTyped {
			node = t.f.Nodes[node.X]
		}
		result.name = t.f.Strings[node.Name]
	}
	if c.name != "" && c.name[0] < 'a' && c.receivers == nil {
		result.typ, result.fields = c.name, namedFields(c.args)
	}
	if passed := r.passedThrough(c); passed != nil && !t.f.isSink(t.node) {
		return passed
	}
	return values{&result}
}

// keepsStub says whether a method on a stub gives the stub again, and not the reply to an RPC.
func keepsStub(method string) bool {
	for word := range signal.Words(method) {
		switch strings.ToLower(word) {
		case "with", "clone", "unwrap", "expect", "lock", "as", "map", "max", "pop", "acquire", "borrow":
			return true
		}
		break
	}
	return strings.EqualFold(method, "get") || strings.EqualFold(method, "getClient")
}

// isConversion says whether a function gives the same value in another form, so that it keeps its name.
func isConversion(name string) bool {
	for word := range signal.Words(name) {
		switch strings.ToLower(word) {
		case "to", "encode", "escape", "quote", "trim", "strip", "rstrip", "lstrip", "chomp", "str", "string", "itoa":
			return true
		}
	}
	return false
}

func namedFields(args []argument) *fields {
	if slices.ContainsFunc(args, func(arg argument) bool { return arg.name != "" }) {
		return &fields{own: args}
	}
	return nil
}

// settingCall reads `settings.get(key, default)`.
func (r *run) settingCall(holder *value, args []argument) values {
	if len(args) == 0 {
		return values{holder}
	}
	found := r.index(values{holder}, args)
	if len(args) > 1 && len(found) == 1 && holder.kind == isHandle {
		if key, fallback := r.texts(found), r.texts(r.eval(args[1].thunk)); len(key) > 0 && key[0].isBareVariable() && len(fallback) > 0 {
			return textValues([]text{key[0].orElse(fallback[0])})
		}
	}
	return found
}

func (r *run) passedThrough(c callee) values {
	if len(c.args) == 0 {
		return nil
	}
	isStatic := c.receivers == nil || c.receivers[0].module != "" || c.receivers[0].name != "" && c.receivers[0].lastName() < "a"
	if (buildsAddress(c.name) || len(c.receivers) > 0 && isStatic && buildsAddress(c.receivers[0].lastName())) && !strings.Contains(strings.ToLower(c.name), "code") {
		return r.joinedArguments(c.args)
	}
	if !isStatic {
		return nil
	}
	for _, v := range r.eval(c.args[0].thunk) {
		if v.kind == isHandle && v.name != signal.HandleSettings || v.kind == isText && (isConversion(c.name) && len(c.args) == 1 && !strings.Contains(c.name, "code") || v.text.namesHost() || v.text.hasPath() && v.text.opening() != nil) ||
			v.open != nil && signal.SenseOf(v.lastName())&signal.SenseAddress != 0 || v.kind == isInstance && len(c.args) == 1 && v.env != nil {
			return values{v}
		}
	}
	return nil
}

func buildsAddress(name string) bool {
	for word := range signal.Words(name) {
		switch strings.ToLower(word) {
		case "url", "uri", "urljoin", "path", "endpoint", "href":
			return signal.SenseOf(name)&signal.SenseLink == 0
		}
	}
	return false
}

// joinedArguments joins a function's arguments as parts of an address, up to the first that is none.
func (r *run) joinedArguments(args []argument) values {
	joined := []text{{}}
	for i, arg := range args {
		all := r.forced(arg.thunk)
		if len(all) == 0 || all[0].kind == isObject || i > 0 && (arg.name != "" || arg.node == 0 && i == len(args)-1 || isQueryName(all[0].lastName())) {
			break
		}
		joined = combine(joined, r.texts(all), text.join)
	}
	if len(joined) == 0 || len(joined[0]) == 0 {
		return nil
	}
	return textValues(joined)
}

// isQueryName says whether a name is that of what follows a path.
func isQueryName(name string) bool {
	for word := range signal.Words(name) {
		switch strings.ToLower(word) {
		case "query", "params", "parameters", "qs", "querystring", "options", "opts", "filter", "filters", "args":
			return true
		}
	}
	return false
}
