package deploy

import (
	"maps"
	"slices"
	"strings"
	"text/template/parse"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

const helperPrefix = "helper."

// HelmHelpers reads the named templates of a chart that give one line, and those that list variables.
func HelmHelpers(f *format.File) error {
	_, defined, err := parseTemplate(f.Text)
	r := newRenderer(f.Text)
	var entries []tree.Entry
	for _, name := range slices.Sorted(maps.Keys(defined)) {
		if !strings.Contains(included(name), helperPrefix) {
			continue
		}
		text, isLine := r.line(defined[name].Root, "")
		if isLine {
			entries = append(entries, tree.Entry{Key: helperPrefix + name, Value: unquoted(text), Line: r.source.At(int(defined[name].Root.Pos))})
		}
		if (!isLine || strings.Contains(text, ": ")) && !format.HasAnySuffix(strings.ToLower(name), "labels", "annotations") {
			listedVariables(f, helperPrefix+name, defined[name].Root, r.source)
		}
	}
	if helpers := value.Braces.Settings(entries); helpers != nil {
		f.Deploys(signal.HelmTemplate).Helpers = helpers
	}
	return err
}

// listedVariables files a helper's list or map of variables as a ConfigMap of that name. Other helpers give none.
func listedVariables(f *format.File, name string, body *parse.ListNode, source format.Lines) {
	r := newRenderer("")
	r.source = source
	r.write("env:\n", body.Pos, false)
	r.list(body, "")
	isList := strings.HasPrefix(strings.TrimSpace(strings.TrimPrefix(r.out.String(), "env:")), "- name:")
	if !isList && !strings.Contains(r.out.String(), "_") {
		return
	}
	root, _ := tree.YAML(r.out.String())
	r.masks.Restore(root)
	root.Walk(func(node *tree.Node) { node.Line = r.sourceLine(node.Line) })
	var w signal.Workload
	if isList {
		readEnv(&w, root)
	} else {
		// A map may be written with no indent.
		entries := slices.Concat(root.Each("env"), root.Each())
		w.Env = value.Braces.Settings((&tree.Node{Kind: tree.Map, Items: slices.DeleteFunc(entries, func(n *tree.Node) bool { return !signal.IsShouted(n.Key) })}).Flatten())
	}
	if len(w.Env)+len(w.EnvFrom) > 0 {
		d := f.Deploys(signal.HelmTemplate)
		d.ConfigMaps = append(d.ConfigMaps, signal.ConfigMap{Name: signal.Plain(value.Plain(name)), Settings: w.Env, From: w.EnvFrom, Line: root.Line})
	}
}

// line evaluates nodes that give one line, with the white space around it.
func (r *renderer) line(list *parse.ListNode, dot string) (text string, ok bool) {
	if list == nil {
		return "", false
	}
	var out strings.Builder
	for _, node := range list.Nodes {
		switch node := node.(type) {
		case *parse.TextNode:
			out.Write(node.Text)
		case *parse.ActionNode:
			if result := r.pipeline(node.Pipe, dot); len(node.Pipe.Decl) == 0 {
				out.WriteString(result)
			}
		case *parse.TemplateNode:
			out.WriteString(included(node.Name))
		case *parse.IfNode:
			key, chosen, ok := r.choice(node, dot)
			if !ok {
				return "", false
			}
			out.WriteString(key + chosen)
		default:
			return "", false
		}
	}
	return out.String(), out.Len() < 2000 && !strings.Contains(strings.TrimSpace(out.String()), "\n")
}

// choice reads a condition on one value whose branches each give a scalar, alone or after the same key.
func (r *renderer) choice(node *parse.IfNode, dot string) (key, chosen string, ok bool) {
	if node.ElseList == nil || r.choosing > maxChoices {
		return "", "", false
	}
	r.choosing++
	defer func() { r.choosing-- }()
	condition, isValue := strings.CutPrefix(r.pipeline(node.Pipe, dot), "${.Values.")
	then, okThen := r.line(node.List, dot)
	otherwise, okElse := r.line(node.ElseList, dot)
	if !isValue || !okThen || !okElse || strings.ContainsAny(condition, ":$") {
		return "", "", false
	}
	key, then = splitKey(then)
	otherKey, otherwise := splitKey(otherwise)
	condition = ".Values." + strings.TrimSuffix(condition, "}") + ":-"
	return key, "${if" + condition + then + "}${unless" + condition + otherwise + "}", strings.TrimSpace(key) == strings.TrimSpace(otherKey)
}

// maxChoices bounds choices within choices.
const maxChoices = 3

func splitKey(line string) (key, scalar string) {
	if before, after, found := strings.Cut(line, ": "); found {
		return before + ": ", unquoted(after)
	}
	return "", unquoted(line)
}

func unquoted(text string) string { return strings.Trim(strings.TrimSpace(text), `"'`) }

// writeChoice writes a choice that is the value of a key.
func (r *renderer) writeChoice(node *parse.IfNode, dot string) bool {
	key, chosen, ok := r.choice(node, dot)
	rendered := r.out.String()
	inLine := strings.Contains(rendered[strings.LastIndexByte(rendered, '\n')+1:], ": ")
	if !ok || key == "" && !inLine || strings.Contains(key, "${") {
		return false
	}
	last := node.ElseList.String()
	after := last[len(strings.TrimRight(last, " \n")):]
	if first := node.List.String(); key == "" && strings.Contains(first[:len(first)-len(strings.TrimLeft(first, " \n"))], "\n") {
		return false
	}
	r.write(key, node.List.Pos, true)
	r.out.WriteString(r.masks.Hide(chosen))
	r.write(after, node.ElseList.Pos, true)
	return true
}
