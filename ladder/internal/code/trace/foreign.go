package trace

import (
	"slices"
	"strings"

	"estate/stacks/signal"
)

// foreignCall guesses the result of a call into a library that no rule describes. Builders and
// conversions give back what they are called on, and a function named for addresses joins its arguments.
func (r *run) foreignCall(t thunk, c callee) (all values) {
	for _, v := range c.receivers {
		switch field, isGetter := gotten(c.name); {
		case v.kind == isHandle && v.name == signal.HandleSettings && isGetter && len(c.args) == 0:
			all = all.or(r.member(v, field))
		case v.kind == isHandle && v.name == signal.HandleSettings, v.kind == isObject && c.name == "get":
			all = all.or(r.settingCall(v, c.args))
		case v.kind == isHandle && (t.f.isSink(t.node) && v.name != signal.HandleRouter || v.name == signal.HandleRPC && !keepsStub(c.name)):
			return unknown("")
		case v.kind == isText, v.kind == isHandle, v.kind == isList, v.kind == isUnknown && v.fields != nil && !t.f.isSink(t.node),
			v.kind == isUnknown && isConversion(c.name) && !isCapitalised(v.label) && !v.isPackage() &&
				signal.SenseOf(v.lastName())&signal.SenseLocator != 0,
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
	result := value{name: c.name, call: t}
	if c.receivers == nil {
		result.label = c.name
	}
	if len(c.args) > 0 {
		if first := c.args[0]; first.f.Nodes[first.node].Op == signal.OpText {
			result.key = first.f.Strings[first.f.Nodes[first.node].Name]
		}
	}
	origin := c.receivers
	if len(origin) == 0 {
		origin = c.targets
	}
	if len(origin) > 0 {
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
		first := c.args[0]
		result.name = first.f.Strings[first.f.Nodes[first.f.untyped(first.node)].Name]
	}
	if isCapitalised(c.name) && c.receivers == nil {
		result.typ, result.fields = c.name, namedFields(c.args)
	}
	if passed := r.passedThrough(c); passed != nil && !t.f.isSink(t.node) {
		return passed
	}
	return one(result)
}

// keepsStub says whether a method on a stub gives the stub again, and not the reply to an RPC.
func keepsStub(method string) bool {
	return signal.SenseOfFirst(method)&signal.SenseSame != 0 || strings.EqualFold(method, "get") || strings.EqualFold(method, "getClient")
}

// isConversion says whether a function gives the same value in another form, so that it keeps its name.
func isConversion(name string) bool { return signal.SenseOf(name)&signal.SenseConversion != 0 }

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

// passedThrough returns what a library's function makes of an address that it is given, if it is likely to give that back.
func (r *run) passedThrough(c callee) values {
	if len(c.args) == 0 {
		return nil
	}
	isStatic := c.receivers == nil || c.receivers[0].module != "" || isCapitalised(c.receivers[0].lastName())
	builds := buildsAddress(c.name) || isStatic && c.receivers != nil && buildsAddress(c.receivers[0].lastName())
	encodes := strings.Contains(strings.ToLower(c.name), "code")
	switch {
	case builds && isQueryName(c.name) && isStatic:
		return r.joinedArguments(c.args[:1])
	case builds && !encodes:
		return r.joinedArguments(c.args)
	case !isStatic:
		return nil
	}
	converts := len(c.args) == 1 && isConversion(c.name) && !encodes
	for _, v := range r.eval(c.args[0].thunk) {
		if v.carriesAddress() || v.kind == isText && converts || v.kind == isInstance && v.env != nil && len(c.args) == 1 {
			return values{v}
		}
	}
	return nil
}

// isPackage tells an import such as "net/url" from a value within one.
func (v *value) isPackage() bool { return v.module != "" && !strings.Contains(v.name, ".") }

func (v *value) carriesAddress() bool {
	switch {
	case v.kind == isHandle && v.name != signal.HandleSettings:
		return true
	case v.kind == isText:
		return v.text.namesHost() || v.text.hasPath() && v.text.opening() != nil
	}
	return v.open != nil && signal.SenseOf(v.lastName())&signal.SenseAddress != 0
}

func isCapitalised(name string) bool { return name != "" && 'A' <= name[0] && name[0] <= 'Z' }

func buildsAddress(name string) bool {
	return signal.SenseOf(name)&(signal.SenseBuilder|signal.SenseLink) == signal.SenseBuilder &&
		signal.SenseOfFirst(name)&signal.SenseCheck == 0
}

// joinedArguments joins a function's arguments as parts of an address, up to the first that is none.
func (r *run) joinedArguments(args []argument) values {
	joined := []text{{}}
	args = r.spread(args)
	for i, arg := range args {
		all := r.forced(arg.thunk)
		if len(all) == 0 || all[0].kind == isObject ||
			i > 0 && (arg.name != "" || arg.node == 0 && i == len(args)-1 || isQueryName(all[0].lastName())) {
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
func isQueryName(name string) bool { return signal.SenseOf(name)&signal.SenseQuery != 0 }
