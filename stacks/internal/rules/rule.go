// Package rules compiles the rules of profiles, and applies them to what the
// parser finds. A rule is looked up by its anchor word, so a further one costs nothing.
package rules

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/needle"
	"estate/stacks/internal/syntax"
	"estate/stacks/signal"
)

// Rule is one entry of a profile's rules.
type Rule struct {
	// Profile and Line say where the rule is written.
	Profile string
	Line    int
	// Matched is set once the rule has applied to something.
	Matched atomic.Bool

	patterns      []*pattern
	line          *lineForm
	imports       []glob
	file          *needle.Regexp
	on            syntax.DeclarationKind
	with, without []*pattern
	where         []condition
	named         []glob
	fallback      bool

	value                 *term
	set, assign, export   []slot
	facts                 []output
	main, thorough, skips bool
}

type output struct {
	kind  signal.FactKind
	slots []slot
}

// isRequest says whether the fact is of use only with an address, which makes the code around it hot already.
func (o output) isRequest() bool {
	return o.kind == signal.FactCall || o.kind == signal.FactLink || o.kind == signal.FactProxy
}

// needsNoAddress says whether the rule finds what needs no address, and so may match any object.
func (r *Rule) needsNoAddress() bool {
	return slices.ContainsFunc(r.facts, func(o output) bool {
		return o.kind == signal.FactPublish || o.kind == signal.FactFunction || o.kind == signal.FactProvide
	})
}

func (r *Rule) readsVariable() bool {
	if r.value == nil || r.value.kind != termCall {
		return false
	}
	b, _ := builtinOf(r.value)
	return b.op == signal.OpVariable
}

type slot struct {
	name     string
	template *term
}

type factForm struct {
	key   string
	kind  signal.FactKind
	slots string
}

const wireSlots = "name query_name naming enum_naming enums type hint takes exposes required " +
	"optional lenient ignore include omit only flatten value " +
	"fields property creator tag content subtypes custom strict from simple result"

// Every fact also takes "if", which must have a value for the fact to count.
var factForms = [...]factForm{
	{"call", signal.FactCall, "body query result gives url method client guess foreign unsent"},
	{"route", signal.FactRoute, "path method router run controller handler members verbs otherwise outgoing action only except"},
	{"mount", signal.FactMount, "prefix child router replaces joins optional sure table"},
	{"prefix", signal.FactPrefix, "path order except folder"},
	{"define", signal.FactDefine, "name value everywhere child adds"},
	{"base", signal.FactBase, "for url outgoing"},
	{"provide", signal.FactProvide, "name type value adds"},
	{"proxy", signal.FactProxy, "prefix upstream replacement edits router"},
	{"rpc_server", signal.FactRPCServer, "service type"},
	{"graphql", signal.FactGraphQL, "document type field served"},
	{"publish", signal.FactPublish, "broker topic exchange queue guess body waits attributes"},
	{"subscribe", signal.FactSubscribe, "broker topic exchange queue group guess run body gives result regexp filter"},
	{"bind", signal.FactBind, "broker topic exchange queue fanout filter"},
	{"invoke", signal.FactInvoke, "function payload"},
	{"function", signal.FactFunction, "name folder handler environment variable value"},
	{"feed", signal.FactFeed, "broker from method filter to alias"},
	{"store", signal.FactStore, "kind address port database resource"},
	{"resource", signal.FactResource, "value name project kind parent"},
	{"reference", signal.FactReference, "from to variable"},
	{"setting", signal.FactSetting, "key value"},
	{"link", signal.FactLink, "url"},
	{"listen", signal.FactListen, "address"},
	{"name", signal.FactName, "value"},
	{"serves", signal.FactServes, "file prefix"},
	{"wire", signal.FactWire, wireSlots},
	{"form", signal.FactForm, "of name fields into"},
	{"takes", signal.FactTakes, "of from type"},
	{"answers", signal.FactAnswers, "to on outside body status"},
	{"serializer", signal.FactSerializer, "naming keys enums paged parameter"},
	{"table", signal.FactTable, "do name to model called prefix naming fields abstract columns open of"},
	{"column", signal.FactColumn, "do table name field suffix to type nullable filled spec"},
	{"entry", signal.FactEntry, "kind name run"},
	{"middleware", signal.FactMiddleware, "run router prefix only except ordered otherwise"},
	{"handles", signal.FactHandles, "name type run"},
	{"runs", signal.FactRuns, "name run"},
	{"deprecated", signal.FactDeprecated, "sunset header"},
	{"delegates", signal.FactDelegates, "to names"},
	{"picks", signal.FactPicks, "from name"},
}

// Error is a fault in a profile, at a line.
type Error struct {
	Line  int
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Cause) }
func (e *Error) Unwrap() error { return e.Cause }

// UnmarshalYAML compiles a rule, so that one badly formed is refused before any runs.
func (r *Rule) UnmarshalYAML(node *yaml.Node) error {
	r.Line = node.Line
	if node.Kind != yaml.MappingNode {
		return &Error{node.Line, errors.New("a rule is a mapping with match and what to make of it")}
	}
	for pair := range slices.Chunk(node.Content, 2) {
		if err := r.read(pair[0].Value, resolved(pair[1])); err != nil {
			return &Error{pair[0].Line, fmt.Errorf("%s: %w", pair[0].Value, err)}
		}
	}
	if err := r.check(); err != nil {
		return &Error{node.Line, err}
	}
	return nil
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

func (r *Rule) read(key string, node *yaml.Node) (err error) {
	switch key {
	case "match":
		r.patterns, err = each(node, parsePattern)
	case "with":
		r.with, err = each(node, parsePattern)
	case "without":
		r.without, err = each(node, parsePattern)
	case "line":
		r.line, err = readLineForm(node)
	case "imports":
		r.imports, err = each(node, parseGlob)
	case "named":
		r.named, err = each(node, func(text string) (glob, error) { return parseGlob(strings.ToLower(text)) })
	case "file":
		r.file, err = needle.Compile(node.Value)
	case "on":
		var kinds []syntax.DeclarationKind
		kinds, err = each(node, parseDeclarationKind)
		for _, kind := range kinds {
			r.on |= kind
		}
	case "where":
		r.where, err = readConditions(node)
	case "fallback":
		err = node.Decode(&r.fallback)
	case "examples":
	default:
		err = r.readOutput(key, node)
	}
	return err
}

func (r *Rule) readOutput(key string, node *yaml.Node) (err error) {
	switch key {
	case "value":
		r.value, err = readTemplate(node)
	case "set":
		r.set, err = readSlots(node, "")
	case "assign":
		r.assign, err = readSlots(node, "to value")
	case "export":
		r.export, err = readSlots(node, "name value")
	case "main":
		err = node.Decode(&r.main)
	case "thorough":
		err = node.Decode(&r.thorough)
	case "skip":
		err = node.Decode(&r.skips)
	default:
		err = r.readFacts(key, node)
	}
	return err
}

func (r *Rule) readFacts(key string, node *yaml.Node) error {
	at := slices.IndexFunc(factForms[:], func(form factForm) bool { return form.key == key })
	if at < 0 {
		return errors.New("a rule has no such key: docs/profile-format.md lists them")
	}
	for _, item := range items(node) {
		slots, err := readSlots(item, factForms[at].slots+" if")
		if err != nil {
			return err
		}
		r.facts = append(r.facts, output{factForms[at].kind, slots})
	}
	return nil
}

// readSlots reads a mapping of templates, whose keys must be among allowed unless that is empty.
func readSlots(node *yaml.Node, allowed string) (slots []slot, err error) {
	if node = resolved(node); node.Kind != yaml.MappingNode {
		return nil, errors.New("expected a mapping, such as {url: $url}")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0].Value
		if allowed != "" && !slices.Contains(strings.Fields(allowed), name) {
			return nil, fmt.Errorf("there is no slot %q: the slots are %s", name, allowed)
		}
		template, err := readTemplate(resolved(pair[1]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		slots = append(slots, slot{name, template})
	}
	return slots, nil
}

func items(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

// each parses a scalar, or every item of a list of them.
func each[T any](node *yaml.Node, parse func(string) (T, error)) (all []T, err error) {
	for _, item := range items(node) {
		if item = resolved(item); item.Kind != yaml.ScalarNode {
			return nil, errors.New(`expected text: put it in quotes if it holds ": "`)
		}
		parsed, err := parse(item.Value)
		if err != nil {
			return nil, err
		}
		all = append(all, parsed)
	}
	return all, nil
}

func parseDeclarationKind(text string) (syntax.DeclarationKind, error) {
	if at := slices.Index([]string{"type", "function", "field", "param"}, text); at >= 0 {
		return 1 << at, nil
	}
	return 0, fmt.Errorf("%q is not type, function, field or param", text)
}

func (r *Rule) check() error {
	if (len(r.patterns) == 0) == (r.line == nil) {
		return errors.New("a rule needs one of match and line")
	}
	templates := []*term{r.value}
	for _, slots := range [][]slot{r.set, r.assign, r.export} {
		for _, s := range slots {
			templates = append(templates, s.template)
		}
	}
	for _, fact := range r.facts {
		for _, s := range fact.slots {
			templates = append(templates, s.template)
		}
	}
	if len(templates) == 1 && r.value == nil && len(r.facts) == 0 && !r.main && !r.thorough && !r.skips {
		return errors.New("the rule makes nothing of its match: give it a value or a fact such as call")
	}
	return r.checkCaptures(templates)
}

func (r *Rule) checkCaptures(templates []*term) error {
	known := slices.Clone(automaticCaptures[:])
	for _, p := range slices.Concat(r.patterns, r.with) {
		known = p.base.captures(p.assigned.captures(p.term.captures(known)))
	}
	if r.file != nil {
		known = append(known, r.file.SubexpNames()...)
	}
	if r.line != nil {
		known = append(known, r.line.captures()...)
	}
	var used []string
	for _, template := range templates {
		used = template.captures(used)
	}
	for _, c := range r.where {
		used = append(used, c.capture)
	}
	for _, name := range used {
		if !slices.Contains(known, name) {
			return fmt.Errorf("nothing in the rule captures $%s", name)
		}
	}
	return nil
}
