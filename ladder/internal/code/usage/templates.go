package usage

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/code/trace"
	"estate/stacks/signal"
)

// template is a page's template. It is followed as code that reads members of one value, its context.
type template struct {
	path string
	*signal.Page
	// asCode is by the language of the code that fills it.
	asCode map[string]*trace.File
	// handed has the reads that its calls stand for, which are at the same nodes in every language.
	handed map[int32]signal.PageRead
}

// contextNode is the node of a template's code that all its names are members of.
const contextNode = 1

func (t *template) context(language string) trace.Expr {
	if t.asCode[language] == nil {
		t.asCode[language] = trace.Detached(t.path, t.code(language))
	}
	return trace.Expr{File: t.asCode[language], Node: contextNode}
}

func (t *template) code(language string) *signal.Code {
	code := &signal.Code{Language: language, Strings: []string{""}, Nodes: make([]signal.Node, contextNode+1), Scopes: []signal.Scope{{}}}
	add := func(node signal.Node, name string, args ...int32) int32 {
		node.Name, node.Args = int32(len(code.Strings)), signal.Span{First: int32(len(code.Args)), Count: int32(len(args))}
		for _, arg := range args {
			code.Args = append(code.Args, signal.Arg{Node: arg})
		}
		code.Strings, code.Nodes = append(code.Strings, name), append(code.Nodes, node)
		return int32(len(code.Nodes) - 1)
	}
	made := map[scopedName]int32{}
	for _, read := range t.Reads {
		at, line := int32(contextNode), int32(read.Line)
		for step := range strings.SplitSeq(read.Path, ".") {
			key := scopedName{at, step}
			if made[key] == 0 {
				name, isCalled := strings.CutSuffix(step, "()")
				if made[key] = add(signal.Node{Op: signal.OpMember, X: at, Line: line}, name); isCalled {
					made[key] = add(signal.Node{Op: signal.OpCall, X: made[key], Line: line}, "")
				}
			}
			at = made[key]
		}
		if read.Value != "" {
			add(signal.Node{Op: signal.OpCompare, X: at, Line: line}, "", add(signal.Node{Op: signal.OpText}, read.Value))
		}
		if read.Handed {
			t.handed[add(signal.Node{Op: signal.OpCall, Line: line}, "", at, 0)] = read
		}
	}
	return code
}

// stem is a path without its extensions, and without the mark of a partial.
func stem(file string) string {
	dir, name := path.Split(file)
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "_"), ".")
	return strings.ToLower(dir + name)
}

// templatesNamed returns the templates that code or another template may mean by a name.
func (r *reader) templatesNamed(name string) (found []*template) {
	if r.byStem == nil {
		r.byStem = map[string][]*template{}
		for _, t := range r.templates {
			r.byStem[path.Base(stem(t.path))] = append(r.byStem[path.Base(stem(t.path))], t)
			r.byStem[componentKey(path.Base(stem(t.path)))] = append(r.byStem[componentKey(path.Base(stem(t.path)))], t)
			for _, macro := range t.Macros {
				r.byStem[macroKey(macro.Name)] = append(r.byStem[macroKey(macro.Name)], t)
			}
			for _, defined := range t.Defines {
				r.byStem[" "+defined] = append(r.byStem[" "+defined], t)
			}
		}
	}
	if found = r.byStem[" "+name]; found != nil {
		return found
	}
	name = strings.TrimLeft(name, "~./")
	for _, want := range slices.Compact([]string{stem(name), strings.ToLower(strings.ReplaceAll(name, ".", "/"))}) {
		for _, t := range r.byStem[path.Base(want)] {
			if strings.HasSuffix("/"+stem(t.path), "/"+want) {
				found = append(found, t)
			}
		}
	}
	return found
}

// toTemplates gives a context to templates and to those that they include, and says whether there are any.
func (f *follower) toTemplates(v visit, templates []*template) (found bool) {
	const mostIncluded = 200
	all, language := slices.Clone(templates), v.File.Language
	for i := 0; i < len(all); i++ {
		if v.held == nil || v.held.kind != inField || all[i].names(v.held.name) || v.held.class != nil {
			f.add(visit{Expr: all[i].context(language), flow: v.flow})
			found = true
		}
		for _, name := range all[i].Includes {
			for _, included := range f.templatesNamed(name) {
				if len(all) < mostIncluded && !slices.Contains(all, included) {
					all = append(all, included)
				}
			}
		}
	}
	return found
}

func (t *template) names(root string) bool {
	return slices.ContainsFunc(t.Reads, func(read signal.PageRead) bool {
		rest, found := strings.CutPrefix(read.Path, root)
		return found && (rest == "" || rest[0] == '.' || rest[0] == '(')
	})
}

// render follows a flow into the template that a call fills, and says whether the service has templates.
func (f *follower) render(v visit, c call, name string, place int) bool {
	words, ok := &f.outline(c.File).Usage, true
	var templates []*template
	for _, arg := range c.args() {
		if op := c.File.Nodes[arg.Node].Op; arg.Node != v.Node && op != signal.OpObject && templates == nil {
			templates = f.templatesAmong(f.keysOf(c.With(arg.Node), v.frame))
		}
	}
	switch keys := f.keysOf(c.arg(0), v.frame); {
	case c.is(words.Shows) && place == 1 && len(keys) == 1:
		v, ok = f.wrapped(v, holder{name: keys[0]})
		templates = nil
	case name != "" && !words.Contexts.Has(name):
		v, ok = f.wrapped(v, holder{name: name})
	case words.Model != "":
		v, ok = f.wrapped(v, holder{name: words.Model})
	}
	if templates == nil {
		templates = f.templatesOfAction(c.File.ScopeAt(c.At().Line))
	}
	if ok && templates != nil {
		f.toTemplates(v, templates)
	} else if ok {
		// Which one is filled is not known, so any that has such a name may be.
		f.escape(v.at(c.Expr))
		if v.held != nil {
			f.toTemplates(v.doubted(), f.templates)
		}
	}
	return len(f.templates) > 0
}

func (r *reader) templatesAmong(names []string) (found []*template) {
	for _, name := range names {
		found = append(found, r.templatesNamed(name)...)
	}
	return found
}

// templatesOfAction returns the template that a controller's method names by its result, or else by its own name.
func (f *follower) templatesOfAction(action trace.Scope) []*template {
	for action.ID != 0 && action.Parent().Class() == nil {
		action = action.Parent()
	}
	if action.Owner() == nil {
		return nil
	}
	if found := f.templatesAmong(f.keysOf(trace.Expr{File: action.File, Node: action.At().Result}, nil)); found != nil {
		return found
	}
	return f.templatesNamed(viewFolder(action) + "/" + strings.TrimSuffix(action.Name(), "Async"))
}

// viewFolder is the name of a controller's file, less the word for its kind.
func viewFolder(within trace.Scope) string {
	return strings.TrimSuffix(strings.TrimSuffix(path.Base(stem(within.File.Path())), "controller"), "_")
}

// toComponent gives the field of an object to the templates that are filled from its class, and says whether one names it.
func (f *follower) toComponent(v visit, class *trace.Class) bool {
	if len(f.templates) == 0 {
		return false
	}
	home := class.Home()
	words := &f.outline(home.File).Usage
	templates := f.templatesBeside(home.File)
	if folder := viewFolder(home); words.FieldsShown && folder != path.Base(stem(home.File.Path())) {
		for _, t := range f.templates {
			if strings.Contains(t.path, "/"+folder+"/") || len(class.Subs()) > 0 {
				templates = append(templates, t)
			}
		}
	}
	found := f.toTemplates(v, templates)
	if words.Model != "" && templates != nil {
		if model, ok := f.wrapped(v, holder{name: words.Model}); ok {
			found = f.toTemplates(model, templates) || found
		}
	}
	return found
}

// templatesBeside returns the templates that have a file's name, which may be the file itself.
func (r *reader) templatesBeside(file *trace.File) []*template {
	return slices.DeleteFunc(slices.Clone(r.templatesNamed(file.Path())),
		func(t *template) bool { return stem(t.path) != stem(file.Path()) })
}

// toOwnTemplate gives a variable of a file to the template in that file, which sees through the boxes that make it reactive.
func (f *follower) toOwnTemplate(v visit, file *trace.File) {
	if len(f.templates) == 0 {
		return
	}
	templates := f.templatesBeside(file)
	f.toTemplates(v, templates)
	if box := v.held.inner; box != nil && templates != nil && f.outline(file).Usage.Boxes.Has(box.name) {
		if opened, ok := f.wrapped(v.unwrapped().unwrapped(), holder{name: v.held.name}); ok {
			f.toTemplates(opened, templates)
		}
	}
}
