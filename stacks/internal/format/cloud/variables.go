package cloud

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// mostLookUps stops variables that refer to each other, in one value.
const mostLookUps = 64

// variables evaluates those of the Serverless Framework, which are written ${source:address, fallback}.
type variables struct {
	root    *tree.Node
	lookUps int
}

// fillVariables replaces the variables of a file. Those of the environment stay, as ${NAME:-fallback}.
func fillVariables(f *format.File, root *tree.Node) {
	type change struct {
		node *tree.Node
		to   tree.Node
	}
	var changes []change
	c := copier{root: root, left: len(f.Text) + 10_000}
	root.Walk(func(node *tree.Node) {
		if !strings.Contains(node.Value, "${") {
			return
		}
		v, to := variables{root: root}, *node
		if whole := v.structure(node.Value); whole != nil {
			to.Kind, to.Value, to.Tag, to.Items = whole.Kind, whole.Value, whole.Tag, c.copies(whole.Items)
		} else {
			to.Value = v.fill(node.Value)
		}
		changes = append(changes, change{node, to})
	})
	for _, one := range changes {
		*one.node = one.to
	}
	if c.left < 0 {
		f.Problems = append(f.Problems, signal.Problem{Message: "its variables multiply, and only the first are read"})
	}
}

// copier makes structures anew, with their variables filled, so that no node comes to hold itself.
type copier struct {
	root *tree.Node
	left int
}

func (c *copier) copies(items []*tree.Node) (copies []*tree.Node) {
	for _, item := range items {
		if c.left -= 1 + len(item.Value)/16; c.left < 0 {
			break
		}
		v, one := variables{root: c.root}, *item
		one.Value, one.Items = v.fill(item.Value), c.copies(item.Items)
		copies = append(copies, &one)
	}
	return copies
}

// structure returns the map, list or reference that a whole ${self:a.b} stands for.
func (v *variables) structure(text string) *tree.Node {
	address, ok := strings.CutPrefix(text, "${self:")
	if !ok || signal.ClosingBrace(text) != len(text)-1 {
		return nil
	}
	node := v.root.Get(strings.Split(v.fill(strings.TrimSuffix(address, "}")), ".")...)
	if node == nil || len(node.Items) == 0 && node.Tag == "" {
		return nil
	}
	return node
}

func (v *variables) fill(text string) string {
	before, _, found := strings.Cut(text, "${")
	end := len(before) + signal.ClosingBrace(text[len(before):])
	if !found || end < len(before) {
		return text
	}
	if v.lookUps++; v.lookUps > mostLookUps || len(text) > longestValue {
		return hole
	}
	return before + v.choice(text[len(before)+2:end]) + v.fill(text[end+1:])
}

// choice gives the first of a variable's alternatives that has a value.
func (v *variables) choice(body string) string {
	first, fallback := body, ""
	for i, depth := 0, 0; i < len(body) && fallback == ""; i++ {
		if depth += strings.Count(body[i:i+1], "{") - strings.Count(body[i:i+1], "}"); depth == 0 && body[i] == ',' {
			first, fallback = body[:i], strings.TrimSpace(body[i+1:])
		}
	}
	if fallback != "" {
		fallback = v.choice(fallback)
	}
	source, address, isVariable := strings.Cut(strings.TrimSpace(first), ":")
	switch {
	case strings.HasPrefix(source, "'") || strings.HasPrefix(source, `"`) || strings.HasPrefix(source, "$"):
		return v.fill(strings.Trim(first, `'" `))
	case !isVariable || strings.HasPrefix(address, ":"):
		// This one is CloudFormation's, within Fn::Sub.
		return "${" + body + "}"
	case source == "env" && fallback != "":
		return "${" + address + ":-" + fallback + "}"
	}
	return cmp.Or(v.lookUp(source, v.fill(address)), fallback, hole)
}

func (v *variables) lookUp(source, address string) string {
	source, _, _ = strings.Cut(source, "(")
	switch {
	case (source == "opt" || source == "sls" || source == "self") && signal.NamesEnvironment(address[strings.LastIndexByte(address, '.')+1:]):
		return signal.AnyEnvironment
	case source == "env":
		return "${" + address + "}"
	case source == "ssm", source == "cf":
		return address
	case source == "param":
		stages := cmp.Or(v.root.Get("stages", "default", "params"), v.root.Get("params", "default"))
		return v.fill(cmp.Or(stages.Text(address), "${"+address+"}"))
	case source == "self":
		return v.fill(v.own(address))
	}
	return ""
}

// own returns a value of the file. Of a table by stage it takes that of production, or else the first.
func (v *variables) own(address string) string {
	node := v.root
	for key := range strings.SplitSeq(address, ".") {
		if key == signal.AnyEnvironment && len(node.Each()) > 0 {
			node = cmp.Or(node.Get("prod"), node.Get("production"), node.Each()[0])
		} else {
			node = node.Get(key)
		}
	}
	if address == "service" {
		node = cmp.Or(node.Get("name"), node)
	}
	return node.Text()
}
