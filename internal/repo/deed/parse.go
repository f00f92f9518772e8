package deed

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"estate/stacks/decode"
)

// MaxSize is the size in bytes of the largest deed that is read.
const MaxSize = 1 << 20

// Parse reads a deed. An error is a *Problem.
func Parse(data []byte) (*Deed, error) {
	root, problem := parseYAML(data)
	if problem != nil {
		return nil, problem
	}
	r := &reader{budget: 2 * MaxSize}
	d := r.deed(root)
	if r.problem != nil {
		return nil, r.problem
	}
	d.Warnings = r.warnings
	return d, nil
}

func parseYAML(data []byte) (*yaml.Node, *Problem) {
	if len(data) > MaxSize {
		return nil, &Problem{1, "the deed is larger than 1 MiB", "move long notes to files of their own"}
	}
	decoded, err := decode.Text(nil, data)
	if err != nil {
		return nil, &Problem{1, err.Error(), "save the file as UTF-8"}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	docs, err := documents(text)
	switch {
	case err != nil:
		return nil, SyntaxProblem(err, text)
	case len(docs) == 0:
		return nil, &Problem{1, "the deed is empty", "run `estate init --force` to write one"}
	case len(docs) > 1:
		return nil, &Problem{docs[1].Line, "a second YAML document starts here", "remove the `---` line above"}
	}
	return docs[0], nil
}

// documents returns the YAML documents that hold something.
func documents(text string) ([]*yaml.Node, error) {
	var docs []*yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc yaml.Node
		if err := decoder.Decode(&doc); errors.Is(err, io.EOF) {
			return docs, nil
		} else if err != nil {
			return nil, err
		}
		if len(doc.Content) > 0 && !absent(doc.Content[0]) {
			docs = append(docs, doc.Content[0])
		}
	}
}

func (r *reader) deed(root *yaml.Node) *Deed {
	top := r.fields(root, "the deed")
	provides := r.fields(top.get("provides"), "provides")
	d := &Deed{
		Version:      r.text(top, "estate_agent_version"),
		Commands:     r.commands(top.get("commands")),
		Conventions:  r.texts(top, "conventions"),
		NeverDo:      r.texts(top, "never_do"),
		Architecture: r.text(top, "architecture"),
		Notes:        r.text(top, "notes"),
		Contracts:    r.texts(provides, "contracts"),
		Endpoints:    r.endpoints(provides.get("endpoints")),
		Interface:    r.freeForm(provides.get("declared_interface")),
		Consumes:     r.consumes(top.get("consumes")),
		RelatedRepos: r.texts(top, "related_repos"),
		ConsumedBy:   r.callers(top.get("consumed_by")),
		Observed:     r.observed(top.get(observedKey)),
	}
	r.repo(d, top.get("repo"))
	if tier := top.get("tier"); tier != nil {
		r.warn(tier, "a tier outside repo has no effect", "indent it under `repo:`")
	}
	return d
}

func (r *reader) repo(d *Deed, node *yaml.Node) {
	repo := r.fields(node, "repo")
	d.Name, d.Summary, d.Stack = r.text(repo, "name"), r.text(repo, "summary"), r.text(repo, "stack")
	d.Owners = r.texts(repo, "owners")
	if d.Name == "" {
		r.fail(node, "repo.name is missing", "add `name:` under `repo:`")
	} else if Name(d.Name) != d.Name {
		r.fail(repo.get("name"), "repo.name is not a plain name", "use letters, digits, `.`, `_` and `-`, starting with a letter or digit")
	}
	if tier := r.text(repo, "tier"); tier != "" {
		d.StatedTier = Tier(slices.Index([]string{"1", "2", "3"}, tier) + 1)
		if d.StatedTier == 0 {
			r.fail(repo.get("tier"), "repo.tier is not 1, 2 or 3", "write 1 (restricted), 2 (reviewed) or 3 (autonomous)")
		}
	}
}

// Name makes text fit for repo.name. It is empty if nothing of text can be kept.
func Name(text string) string {
	name := strings.Map(func(c rune) rune {
		if c < utf8.RuneSelf && (unicode.IsLetter(c) || unicode.IsDigit(c)) || c == '.' || c == '_' {
			return c
		}
		return '-'
	}, text)
	return strings.TrimLeft(name, "._-")
}

func (r *reader) commands(node *yaml.Node) []Command {
	var commands []Command
	for _, f := range r.fields(node, "commands") {
		if run := r.scalar(f.value, "a command"); run != "" {
			commands = append(commands, Command{Name: f.key.Value, Run: run, Line: f.key.Line})
		}
	}
	return commands
}

func (r *reader) endpoints(node *yaml.Node) []Endpoint {
	var endpoints []Endpoint
	for _, item := range r.items(node) {
		entry := r.fields(item, "an endpoint")
		e := Endpoint{Method: strings.ToUpper(r.text(entry, "method")), Path: r.text(entry, "path"), Note: r.text(entry, "note"), Line: item.Line}
		if e.Note == "" {
			e.Note = r.text(entry, "summary")
		}
		if e.Path == "" {
			r.fail(item, "an endpoint has no path", "add `path:`")
		}
		endpoints = append(endpoints, e)
	}
	return endpoints
}

func (r *reader) consumes(node *yaml.Node) []Dependency {
	var consumes []Dependency
	for _, item := range r.items(node) {
		if item.Kind == yaml.ScalarNode {
			r.fail(item, "an entry of consumes is a bare name", "write `- service: NAME`")
		}
		entry := r.fields(item, "an entry of consumes")
		c := Dependency{
			Service: r.text(entry, "service"), Via: strings.ToLower(r.text(entry, "via")), Evidence: r.text(entry, "evidence"), Line: item.Line,
		}
		if c.Service == "" {
			r.fail(item, "an entry of consumes names no service", "add `service:`")
		}
		if !slices.Contains([]string{"rest", "grpc", "graphql", "queue", "database", "file", "unknown"}, c.Via) {
			if c.Via != "" {
				r.warn(entry.get("via"), "this via is read as unknown", "write rest, grpc, graphql, queue, database or file")
			}
			c.Via = "unknown"
		}
		consumes = append(consumes, c)
	}
	return consumes
}

func (r *reader) callers(node *yaml.Node) []Caller {
	var callers []Caller
	for _, item := range r.items(node) {
		if item.Kind == yaml.ScalarNode {
			callers = append(callers, Caller{Service: r.scalar(item, "an entry of consumed_by")})
			continue
		}
		entry := r.fields(item, "an entry of consumed_by")
		callers = append(callers,
			Caller{Service: r.text(entry, "service"), Via: r.text(entry, "via"), Client: strings.EqualFold(r.text(entry, "client"), "true")})
	}
	return callers
}
