package rules

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"estate/stacks/internal/needle"

	"go.yaml.in/yaml/v3"
)

// subject is what a pattern is tried on.
type subject uint8

const (
	onExpression   subject = iota // axios.get($url)
	onAssignment                  // $request.httpMethod = $method
	onAnnotation                  // @GetMapping($path)
	onType                        // type *Controller extends ControllerBase
	onFunction                    // function main
	onDeclaredType                // as RestTemplate
	onFile                        // file
	onObject                      // object(path: $path, handler: $_)
)

type pattern struct {
	subject subject
	term    *term
	// assigned is the right side of an assignment, and base what a type extends.
	assigned, base *term
	// anchors are the words of which a match must hold one: its last name or, if byReceiver, the one before.
	anchors    []glob
	byReceiver bool
}

func parsePattern(text string) (*pattern, error) {
	if text == "file" {
		return &pattern{subject: onFile}, nil
	}
	n := notation{whole: text, rest: text}
	p := &pattern{}
	switch {
	case n.take("@"):
		p.subject = onAnnotation
	case n.take("type "):
		p.subject = onType
	case n.take("function "):
		p.subject = onFunction
	case n.take("as "):
		p.subject = onDeclaredType
	case strings.HasPrefix(text, "object("):
		p.subject = onObject
	}
	p.term = n.chain()
	if p.subject == onType && n.take("extends ") {
		p.base = n.chain()
	} else if p.subject == onExpression && n.take("=") {
		p.subject, p.assigned = onAssignment, n.chain()
	}
	if err := n.end(); err != nil {
		return nil, err
	}
	if p.subject == onAnnotation && p.term.kind != termCall {
		p.term = &term{kind: termCall, of: p.term, open: true}
	}
	if !p.findAnchors() {
		return nil, fmt.Errorf("%q has no anchor: one of its last two names must be spelled out", text)
	}
	return p, nil
}

func (p *pattern) findAnchors() bool {
	last := p.term
	if p.subject == onObject && len(last.args) > 0 {
		for _, key := range last.args[len(last.args)-1].names {
			p.anchors = append(p.anchors, glob{prefix: key})
		}
	}
	if p.subject == onObject {
		return p.anchors != nil
	}
	if p.base != nil {
		last = p.base
	}
	if last.kind == termCall || last.kind == termIndex {
		last = last.of
	}
	if last.kind == termMember && last.names == nil {
		last, p.byReceiver = last.of, true
	}
	if p.anchors = last.names; last.kind == termText {
		p.anchors = []glob{{prefix: last.text[strings.LastIndexByte(last.text, '/')+1:]}}
	}
	return p.anchors != nil && !slices.Contains(p.anchors, glob{wild: true})
}

// condition is an entry of a rule's where.
type condition struct {
	capture, test string
	negated       bool
	names         []glob
	like          *regexp.Regexp
}

var conditionTests = []string{"given", "function", "literal", "text", "path", "object", "list", "hot", "named", "like"}

func readConditions(node *yaml.Node) (all []condition, err error) {
	if node.Kind != yaml.MappingNode {
		return nil, errors.New("expected a mapping, such as {handler: function}")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		conditions, err := each(resolved(pair[1]), func(text string) (condition, error) { return parseCondition(pair[0].Value, text) })
		if err != nil {
			return nil, err
		}
		all = append(all, conditions...)
	}
	return all, nil
}

func parseCondition(capture, text string) (c condition, err error) {
	c.capture = strings.TrimPrefix(capture, "$")
	text, c.negated = strings.CutPrefix(text, "not ")
	c.test, text, _ = strings.Cut(text, " ")
	switch {
	case !slices.Contains(conditionTests, c.test):
		err = fmt.Errorf("there is no test %q: the tests are %s", c.test, strings.Join(conditionTests, ", "))
	case c.test == "like":
		c.like, err = regexp.Compile(text)
	case c.test == "named":
		n := notation{whole: text, rest: strings.ToLower(text)}
		c.names = n.name(termName).names
		err = n.end()
	}
	return c, err
}

// lineForm finds by regular expression what tokens cannot, as in column-based or command languages.
type lineForm struct {
	// contains is looked for first, so that most files run no expression.
	contains, containsLower needle.Needle
	pattern                 *needle.Regexp
	// also are tried on the text that pattern matched, for further captures.
	also []*needle.Regexp
	// inComment says that it matches only in a comment, and stands for the code after that.
	inComment bool
}

func readLineForm(node *yaml.Node) (*lineForm, error) {
	var written struct {
		Contains, Pattern string
		Also              []string
		InComment         bool `yaml:"in_comment"`
	}
	if err := node.Decode(&written); err != nil || written.Contains == "" || written.Pattern == "" {
		return nil, errors.New("expected {contains: WORD, pattern: REGEXP}")
	}
	form := &lineForm{contains: needle.Of(written.Contains), containsLower: needle.Of(strings.ToLower(written.Contains))}
	form.inComment = written.InComment
	for _, text := range append(written.Also, written.Pattern) {
		compiled, err := needle.Compile(text)
		if err != nil {
			return nil, err
		}
		form.also = append(form.also, compiled)
	}
	form.pattern, form.also = form.also[len(written.Also)], form.also[:len(written.Also)]
	return form, nil
}

func (f *lineForm) captures() []string {
	names := slices.Clone(f.pattern.SubexpNames())
	for _, also := range f.also {
		names = append(names, also.SubexpNames()...)
	}
	return names
}
