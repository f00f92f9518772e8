package deploy

import (
	"bytes"
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

const (
	// each starts the name that stands for every entry of a map of values: ${each.Values.env}.
	each = "${each"
	hole = "${}"
	// instance is the name of the release or, in a subchart, the name that its parent gives it.
	instance = "${.Release.Instance}"
	// maxTemplate bounds what the recursive template parser is given.
	maxTemplate = 1 << 20
)

// valuesSource turns the name that stands for every entry of a map of values into a source.
// The key helper.NAME stands for the variables that a named template lists.
func valuesSource(name string, line int) (signal.EnvSource, bool) {
	key, ok := strings.CutPrefix(name, each+".Values.")
	return signal.EnvSource{Kind: signal.FromValues, Name: signal.Plain(strings.TrimSuffix(key, "}")), Line: line}, ok
}

// HelmTemplate reads a chart's template without its values. It takes the first branch of a condition
// that is more than a choice of value, and one round of each loop, and leaves values as variables.
// A comparison with a word is the value .Values.KEY.is-WORD.
// In a loop that makes objects, .Values.KEY[] is the entry at hand and key.Values.KEY[] its key.
func HelmTemplate(f *format.File) error {
	template, _, err := parseTemplate(f.Text)
	if err != nil {
		return err
	}
	r := newRenderer(f.Text)
	r.routes = f.Has("kind: Ingress", "kind: HTTPRoute", "kind: VirtualService") && !f.Has("containers:", "kind: ConfigMap")
	r.list(template.Root, "")
	docs, err := tree.Documents(pruned(r.out.String()), worthParsing)
	for _, doc := range docs {
		r.masks.Restore(doc)
		doc.Walk(func(node *tree.Node) { node.Line = r.sourceLine(node.Line) })
		if name := doc.Text("metadata", "name"); name != hole && !strings.Contains(name, each) {
			objects{f, signal.HelmTemplate}.read(doc)
		} else if doc.Get("spec", "template") != nil {
			f.Problems = append(f.Problems, signal.Problem{Line: doc.Line, Message: "the template works out this workload's name in a way that is not followed"})
		}
	}
	if len(f.Forwards) > 0 {
		f.Deploys(signal.HelmTemplate) // its rules wait for the values too
	}
	if fault := (*format.Fault)(nil); errors.As(err, &fault) {
		return format.Faultf(r.sourceLine(fault.Line), "this part of the template cannot be read without rendering it")
	}
	return err
}

// parseTemplate returns a template and those that it defines.
func parseTemplate(text string) (*parse.Tree, map[string]*parse.Tree, error) {
	if len(text) > maxTemplate {
		return nil, nil, format.ErrTooBig
	}
	template, defined := parse.New("template"), map[string]*parse.Tree{}
	template.Mode = parse.SkipFuncCheck
	if _, err := template.Parse(text, "", "", defined); err != nil {
		return nil, nil, format.Faultf(format.LineIn(err.Error(), "template: template:"), "not a valid Helm template")
	}
	return template, defined, nil
}

func newRenderer(text string) *renderer {
	return &renderer{source: format.Lines{Text: text}, lines: []int{1, 1}, variables: map[string]string{"$": ""}}
}

type renderer struct {
	out    strings.Builder
	masks  tree.Masks
	source format.Lines
	// lines gives the source's line for each line of out.
	lines []int
	// variables holds what each stands for, as evaluate gives it.
	variables map[string]string
	// choosing counts the choices that are being read.
	choosing int
	// routes says that every loop makes hosts or paths, and none variables.
	routes bool
	// entry is that of the innermost loop that makes objects.
	entry string
	// afterBlock says that the last thing read stands for whole lines.
	afterBlock bool
}

func (r *renderer) sourceLine(line int) int { return r.lines[min(line, len(r.lines)-1)] }

func (r *renderer) write(text string, at parse.Pos, advances bool) {
	line := r.source.At(int(at))
	for range strings.Count(text, "\n") {
		if advances {
			line++
		}
		r.lines = append(r.lines, line)
	}
	r.out.WriteString(text)
}

// text writes what stands between actions. The lines of a block bring their own end, which -}} then counts on.
func (r *renderer) text(node *parse.TextNode) {
	if before, starts := r.lineBefore(node.Pos); r.afterBlock && starts && len(bytes.TrimSpace(node.Text)) > 0 {
		r.write("\n"+before, node.Pos, false)
	}
	r.afterBlock = r.afterBlock && len(node.Text) == 0
	if bytes.HasPrefix(node.Text, []byte(":")) && strings.HasSuffix(r.out.String(), " ") {
		r.out.WriteString("_") // a key that is not known
	}
	r.write(string(node.Text), node.Pos, true)
}

// lineBefore returns what the source has on a line before a place, and whether that is only an indent and an opening {{-.
func (r *renderer) lineBefore(at parse.Pos) (string, bool) {
	before := r.source.Text[max(0, int(at)-200):at]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	return before, strings.TrimSuffix(strings.Trim(before, " \t{-"), "template") == ""
}

// list renders nodes; dot is what "." stands for, or "" for the root.
func (r *renderer) list(list *parse.ListNode, dot string) {
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			r.text(node)
		case *parse.IfNode:
			if !r.writeChoice(node, dot) {
				r.list(node.List, dot)
				if addsVariable(node.ElseList) {
					r.list(node.ElseList, dot)
				}
			}
		case *parse.WithNode:
			r.list(node.List, r.pipeline(node.Pipe, dot))
		case *parse.RangeNode:
			r.loop(node, dot)
		case *parse.TemplateNode:
			r.action(included(node.Name), node.Name, 0, node.Pos)
		case *parse.ActionNode:
			if result := r.pipeline(node.Pipe, dot); len(node.Pipe.Decl) == 0 {
				r.action(result, node.Pipe.String(), indentOf(node.Pipe), node.Pos)
			}
		}
	}
}

// loop renders one round of a range.
func (r *renderer) loop(node *parse.RangeNode, dot string) {
	key, item, outer := hole, hole, r.entry
	if over, ok := strings.CutPrefix(r.pipeline(node.Pipe, dot), "${.Values."); ok {
		over = ".Values." + over[:strings.IndexAny(over+"}", ":}")]
		key, item = each+over+"}", each+over+"}"
		if r.routes || startsObject(node.List) {
			key, item = "${key"+over+"[]}", "${"+over+"[]}"
			r.entry = item
		}
	}
	for i, variable := range node.Pipe.Decl {
		if r.variables[variable.Ident[0]] = item; i == 0 && len(node.Pipe.Decl) > 1 {
			r.variables[variable.Ident[0]] = key
		}
	}
	r.list(node.List, item)
	r.entry = outer
}

// startsObject reports whether nodes write the kind of a Kubernetes object.
func startsObject(list *parse.ListNode) bool {
	return slices.ContainsFunc(list.Nodes, func(node parse.Node) bool {
		switch node := node.(type) {
		case *parse.TextNode:
			return bytes.Contains(node.Text, []byte("\nkind:"))
		case *parse.IfNode:
			return startsObject(node.List)
		case *parse.WithNode:
			return startsObject(node.List)
		case *parse.RangeNode:
			return startsObject(node.List)
		}
		return false
	})
}

// addsVariable reports whether a branch starts an item of a list, and so can follow the other branch.
func addsVariable(branch *parse.ListNode) bool {
	if branch == nil || len(branch.Nodes) == 0 {
		return false
	}
	text, ok := branch.Nodes[0].(*parse.TextNode)
	return ok && strings.HasPrefix(strings.TrimSpace(string(text.Text)), "- name:")
}

// action writes a value in its line, or else what a block of YAML at that indent would add.
func (r *renderer) action(result, written string, indent int, at parse.Pos) {
	rendered := r.out.String()
	rendered = rendered[max(len(rendered)-4096, 0):]
	line := rendered[strings.LastIndexByte(rendered, '\n')+1:]
	// A helper on a line of its own gives lines, even where {{- joins it to the one before.
	_, startsLine := r.lineBefore(at)
	givesLines := startsLine && !strings.HasSuffix(line, " ") && (result == hole || strings.HasPrefix(result, "${"+helperPrefix))
	if r.afterBlock = indent > 0 || givesLines; !r.afterBlock && (strings.TrimSpace(line) != "" || strings.HasPrefix(result, each)) {
		r.out.WriteString(r.masks.Hide(result))
		return
	}
	start := "\n" + strings.Repeat(" ", indent)
	parent := parentKey(rendered, indent)
	if parent == "env:" && result == hole && r.entry != "" {
		result = field(r.entry, []string{"env"}) // where a helper that is handed the entry nearly always looks
	} else if helper, ok := strings.CutPrefix(result, "${"+helperPrefix); ok && (parent == "env:" || parent == "data:") && !strings.Contains(helper, ":") {
		result = "${.Values." + helperPrefix + helper
	}
	entries := r.masks.Hide(each + strings.TrimPrefix(result, "${"))
	switch isValues := strings.HasPrefix(result, "${.Values."); {
	case parent == "env:" && isValues:
		r.write(start+"- name: "+entries, at, false)
	case parent == "data:" && isValues:
		r.write(start+entries+": x", at, false)
	case (parent == "labels:" || parent == "selector:") && !isValues && strings.Contains(strings.ToLower(written), "labels"):
		// A chart's label helpers tie a Service to the pods of the same release and component.
		_, helper, _ := strings.Cut(strings.ToLower(written), `"`)
		helper, _, _ = strings.Cut(strings.Replace(helper, "selector", "", 1), "labels")
		r.write(start+"helper: "+r.masks.Hide(helper+instance), at, false)
	}
}

// parentKey is the nearest line above that opens a block in which a line at indent would lie.
func parentKey(rendered string, indent int) string {
	lines := strings.Split(rendered, "\n")
	for i := len(lines) - 1; i >= 0; i-- {
		text := strings.TrimSpace(lines[i])
		if depth := strings.Index(lines[i], text); text != "" && (depth < indent || depth == indent && text == "env:") {
			return text
		}
	}
	return ""
}

func indentOf(pipe *parse.PipeNode) int {
	for _, command := range pipe.Cmds {
		if name := command.Args[0].String(); (name == "indent" || name == "nindent") && len(command.Args) > 1 {
			indent, _ := strconv.Atoi(command.Args[1].String())
			return min(max(indent, 0), 100)
		}
	}
	return 0
}

// pipeline evaluates to text with ${.Values.x} for each value.
func (r *renderer) pipeline(pipe *parse.PipeNode, dot string) string {
	var piped []string
	for _, command := range pipe.Cmds {
		var arguments []string
		for _, argument := range command.Args[1:] {
			arguments = append(arguments, r.evaluate(argument, dot))
		}
		result := r.evaluate(command.Args[0], dot)
		if function, ok := command.Args[0].(*parse.IdentifierNode); ok {
			result = call(function.Ident, append(arguments, piped...))
		}
		if len(result) > 500 {
			result = hole
		}
		piped = []string{result}
	}
	result := strings.Join(piped, "")
	for _, variable := range pipe.Decl {
		r.variables[variable.Ident[0]] = result
	}
	return result
}

func (r *renderer) evaluate(node parse.Node, dot string) string {
	switch node := node.(type) {
	case *parse.DotNode:
		return dot
	case *parse.FieldNode:
		return field(dot, node.Ident)
	case *parse.VariableNode:
		return field(r.variables[node.Ident[0]], node.Ident[1:])
	case *parse.StringNode:
		return node.Text
	case *parse.NumberNode:
		return node.Text
	case *parse.PipeNode:
		return r.pipeline(node, dot)
	}
	return hole
}

func field(of string, names []string) string {
	switch {
	case len(names) == 0 || strings.HasPrefix(of, each):
		return of
	case of == "":
		return "${." + strings.Join(names, ".") + "}"
	case strings.HasPrefix(of, "${.") && !strings.Contains(of, ":"):
		return strings.TrimSuffix(of, "}") + "." + strings.Join(names, ".") + "}"
	}
	return hole
}

func call(function string, arguments []string) string {
	if len(arguments) == 0 {
		return hole
	}
	first, last := arguments[0], arguments[len(arguments)-1]
	switch function {
	case "quote", "squote", "toString", "toYaml", "indent", "nindent", "trim", "trunc", "trimSuffix", "trimPrefix", "lower", "upper", "int", "required":
		return last
	case "tpl":
		return first
	case "dict":
		if i := slices.Index(arguments, "value"); i >= 0 && i+1 < len(arguments) {
			return arguments[i+1]
		}
	case "include":
		if strings.HasSuffix(strings.ToLower(first), "render") {
			return last
		}
		if helper := included(first); last == "" || !strings.Contains(helper, helperPrefix) {
			return helper
		}
	case "eq":
		if key, ok := strings.CutSuffix(first, "}"); ok && strings.HasPrefix(key, "${.Values.") && !strings.ContainsAny(key+last, ": ") && !strings.Contains(last, "$") {
			return key + ".is-" + last + "}"
		}
	case "index":
		return field(first, arguments[1:])
	case "default":
		if strings.HasPrefix(last, "${.") && strings.Count(last, "$") == 1 && strings.HasSuffix(last, "}") {
			return strings.TrimSuffix(last, "}") + ":-" + first + "}"
		}
		return cmp.Or(last, first)
	case "printf":
		first = strings.ReplaceAll(strings.ReplaceAll(first, "%d", "%s"), "%v", "%s")
		for _, argument := range arguments[1:] {
			first = strings.Replace(first, "%s", argument, 1)
		}
		return first
	}
	return hole
}

// included gives what the helpers that `helm create` writes return. One like shop.api.fullname is for a
// component, and its own definition counts where that can be read.
func included(helper string) string {
	const fullname = "${.Values.fullnameOverride:-" + instance + "}"
	sections := strings.Split(helper, ".")
	last := strings.ToLower(sections[len(sections)-1])
	if n := len(sections); n > 2 && !slices.Contains([]string{"names", "images", "common", "lib", "chart", "app"}, sections[n-2]) {
		switch own, component := "${"+helperPrefix+helper+":-", sections[n-2]; last {
		case "fullname", "name":
			return own + fullname + "-" + strings.ToLower(component) + "}"
		case "image":
			return own + "${.Values." + component + ".image.repository:-${.Values.image.repository}}}"
		}
	}
	switch last {
	case "fullname":
		return fullname
	case "name":
		return "${.Values.nameOverride:-${.Chart.Name}}"
	case "namespace":
		return "${.Release.Namespace}"
	case "image":
		return "${.Values.image.repository}"
	}
	return "${" + helperPrefix + helper + "}"
}
