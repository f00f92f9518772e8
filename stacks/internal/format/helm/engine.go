package helm

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"
	"text/template"
	"text/template/parse"

	"estate/stacks/internal/format"
	"estate/stacks/signal"
)

// Work is counted in steps: a node, a call, an item of a collection, or bytesPerStep of text.
const (
	stepsPerTemplate = 1 << 20
	stepsPerRelease  = 1 << 23
	bytesPerStep     = 8
	// maxNesting bounds templates within templates, and collections within collections.
	maxNesting = 100
)

var errLimit = errors.New("a bound on work was reached")

// Engine renders charts, and parses each template once. It is not safe for concurrent use.
type Engine struct {
	// empty has the functions and no templates.
	empty    *template.Template
	parsed   map[string]*parsed
	patterns map[string]*regexp.Regexp
	run
}

// run is the state of one installation.
type run struct {
	*signal.Installation
	set   *template.Template
	chart *instance
	// left and leftInAll are the steps that remain to the template and to the release.
	left, leftInAll int
	depth           int
	// missing is the first named template that was asked for and is not there.
	missing string
	page    page
}

// NewEngine makes an Engine.
func NewEngine() *Engine {
	e := &Engine{parsed: map[string]*parsed{}, patterns: map[string]*regexp.Regexp{}}
	functions := template.FuncMap{}
	for _, table := range []map[string]function{e.steering(), e.textFunctions(), e.collectionFunctions(), e.logicFunctions(),
		e.formatFunctions()} {
		for name, f := range table {
			functions[name] = e.charged(f)
			if name[0] != '_' {
				functions["must"+title(name)] = functions[name]
			}
		}
	}
	e.empty = template.New("").Funcs(functions)
	return e
}

// Installed is what one chart of a release gives.
type Installed struct {
	*signal.Bundle
	// Name is its own or its alias, and Fullname what Helm's usual helper calls its objects.
	Name, Fullname string
	// Listed is the Chart.yaml of its parent.
	Listed  string
	Outputs []Output
	// Plain are the files among its templates that have no actions.
	Plain []string
	// Components reads what its values say runs, for when its templates are not there to tell.
	Components func() []Component
}

// Output is the text that a template gives.
type Output struct {
	// Path is that of the template in the workspace.
	Path, Text string
	lines      []int
	Problem    *signal.Problem
}

// SourceLine returns the line of the template that wrote a line of the Text.
func (o Output) SourceLine(line int) int {
	if len(o.lines) == 0 {
		return 1
	}
	return o.lines[max(0, min(line, len(o.lines))-1)]
}

// Install renders the charts of a release, the subcharts first. The result is valid until the next call.
func (e *Engine) Install(in *signal.Installation) (all []Installed) {
	given := dict{}
	for i := range in.Values {
		layOver(given, asDict(fromData(&in.Values[i].Root)))
	}
	top := coalesce(&in.Chart, given)
	dropNulls(top.values)
	top.settle(asDict(top.values["tags"]))
	e.run = run{Installation: in, set: template.Must(e.empty.Clone()), leftInAll: stepsPerRelease}
	top.each(e.load)
	top.each(func(c *instance) {
		e.chart = c
		installed := Installed{Bundle: c.Bundle, Name: c.name, Fullname: e.fullname(), Listed: c.listed}
		installed.Components = func() []Component { return e.components(c) }
		for _, t := range c.Templates {
			name := path.Join(c.Dir, t.Path)
			switch p := e.parse(t.Text); {
			case !strings.HasPrefix(t.Path, "templates/"):
			case t.Text == "":
				installed.Plain = append(installed.Plain, name)
			case p.fault != nil:
				installed.Outputs = append(installed.Outputs, Output{Path: name, Problem: p.fault})
			case !c.Library && !strings.HasPrefix(path.Base(name), "_") && path.Ext(name) != ".txt":
				installed.Outputs = append(installed.Outputs, e.output(name, p))
			}
		}
		all = append(all, installed)
	})
	return all
}

// load adds the templates of a chart to the set, and makes the dot that they get.
func (e *Engine) load(c *instance) {
	for _, t := range c.Templates {
		if strings.HasPrefix(t.Path, "templates/") {
			e.define(path.Join(c.Dir, t.Path), e.parse(t.Text))
		}
	}
	subcharts := dict{}
	for _, part := range c.parts {
		subcharts[part.name] = part.context
	}
	c.context = dict{
		"Values": c.values, "Subcharts": subcharts, "Files": filesOf(c.Bundle), "Capabilities": capabilities(),
		"Chart": dict{"Name": c.name, "Version": c.Version, "AppVersion": c.AppVersion},
		"Release": dict{
			"Name": e.Name, "Namespace": cmp.Or(e.Namespace, "default"), "Service": "Helm", "IsInstall": true, "IsUpgrade": false,
			"Revision": 1,
		},
	}
}

func (e *Engine) define(name string, p *parsed) {
	// Adding a tree cannot fail.
	for defined, tree := range p.defined {
		_, _ = e.set.AddParseTree(defined, tree)
	}
	if p.body != nil {
		_, _ = e.set.AddParseTree(name, p.body)
	}
}

func (e *Engine) output(name string, p *parsed) Output {
	e.page, e.missing, e.depth, e.left = page{}, "", 0, min(stepsPerTemplate, e.leftInAll)
	e.chart.context["Template"] = dict{"Name": name, "BasePath": path.Join(e.chart.Dir, "templates")}
	e.define(name, p) // another instance of the chart has the same paths
	granted := e.left
	err := e.set.ExecuteTemplate(&e.page, name, e.chart.context)
	e.leftInAll -= granted - max(e.left, 0)
	out := Output{Path: name, Text: e.page.text.String(), lines: e.page.lines}
	// An error may quote values, so only its place is kept.
	switch {
	case errors.Is(err, errLimit):
		out.Problem = &signal.Problem{Line: e.page.source, Message: "the template passed the bound on steps and output"}
	case err != nil:
		out.Problem = &signal.Problem{Line: e.page.source, Message: "the template fails with these values"}
	case e.missing != "":
		out.Problem = &signal.Problem{Line: 1, Message: "the named template " + e.missing + " is not in the estate"}
	}
	return out
}

// page takes a template's output, and notes which of its lines wrote each line.
type page struct {
	text  strings.Builder
	lines []int
	// source is the line being written. While verbatim, it moves on with the text.
	source   int
	verbatim bool
}

func (p *page) Write(text []byte) (int, error) {
	if len(p.lines) == 0 {
		p.lines = append(p.lines, p.source)
	}
	for _, c := range text {
		if c != '\n' {
			continue
		}
		if p.verbatim {
			p.source++
		}
		p.lines = append(p.lines, p.source)
	}
	if len(text) > 0 && text[len(text)-1] > ' ' {
		p.lines[len(p.lines)-1] = p.source
	}
	return p.text.Write(text)
}

// spend counts steps. Like all that runs within a template, it stops that by a panic, which text/template returns as an error.
func (e *Engine) spend(steps int) {
	if e.left -= steps; e.left < 0 || steps < 0 {
		panic(errLimit)
	}
}

// steering has the functions that run other templates, and those that instrument puts into every template.
func (e *Engine) steering() map[string]function {
	return map[string]function{
		stepFunction: func(a arguments) any { e.spend(a.number(0)); return "" },
		textFunction: func(a arguments) any { e.moveTo(a.number(0), true); return "" },
		showFunction: func(a arguments) any { e.moveTo(a.number(0), false); return a.text(1) },
		"include":    func(a arguments) any { return e.include(a.text(0), a.at(1)) },
		"tpl":        func(a arguments) any { return e.tpl(a.text(0), a.at(1)) },
		// What is required may be given on the command line, which no file shows.
		"required": func(a arguments) any {
			if value := a.at(1); value != nil && value != "" {
				return value
			}
			return unknown
		},
		"fail":   func(arguments) any { return "" },
		"lookup": func(arguments) any { return dict{} },
	}
}

// unknown is a value that only the installer has. Readers take it for a hole.
const unknown = "${}"

func (e *Engine) moveTo(line int, verbatim bool) {
	if e.depth == 0 {
		e.page.source, e.page.verbatim = line, verbatim
	}
}

func (e *Engine) include(name string, dot any) string {
	if e.set.Lookup(name) == nil {
		return e.standIn(name, dot)
	}
	if e.depth++; e.depth > maxNesting {
		panic(errLimit)
	}
	var out strings.Builder
	if err := e.set.ExecuteTemplate(&out, name, dot); errors.Is(err, errLimit) {
		panic(errLimit)
	} else if err != nil {
		panic(errFails)
	}
	e.depth--
	return out.String()
}

var errFails = errors.New("a template fails")

func (e *Engine) tpl(text string, dot any) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	e.spend(len(text))
	p := e.parse(text)
	if p.fault != nil {
		panic(errFails)
	}
	name := "tpl " + strconv.Itoa(p.number)
	e.define(name, p)
	return e.include(name, dot)
}

// parsed is a template and those that it defines, ready to run.
type parsed struct {
	number  int
	body    *parse.Tree
	defined map[string]*parse.Tree
	fault   *signal.Problem
}

func (e *Engine) parse(text string) *parsed {
	if p := e.parsed[text]; p != nil {
		return p
	}
	const bodyName = "\x00"
	p := &parsed{number: len(e.parsed), defined: map[string]*parse.Tree{}}
	e.parsed[text] = p
	tree := parse.New(bodyName)
	tree.Mode = parse.SkipFuncCheck
	if _, err := tree.Parse(text, "", "", p.defined); err != nil {
		p.defined, p.fault = nil, &signal.Problem{Line: format.LineIn(err.Error(), bodyName+":"), Message: "not a valid Helm template"}
		return p
	}
	for name, defined := range p.defined {
		(&instrumenter{tree: defined, lines: format.Lines{Text: text}, placed: name == bodyName}).list(defined.Root)
	}
	p.body = p.defined[bodyName]
	delete(p.defined, bodyName)
	return p
}
