package rules

import (
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"estate/stacks/internal/lexer"
	"estate/stacks/internal/syntax"
)

func TestABadRuleIsRefusedWithItsLineAndCause(t *testing.T) {
	for _, c := range []struct{ rule, want string }{
		{"match: get($url\ncall: {url: $url}", "line 1: match: expected , at column 9"},
		{"match: $a.$b($url)\ncall: {url: $url}", "has no anchor"},
		{"match: get($url)\ncall: {url: $uri}", "nothing in the rule captures $uri"},
		{"match: get($url)\ncall: {address: $url}", `line 2: call: there is no slot "address"`},
		{"match: get($url)\ncal: {url: $url}", "line 2: cal: a rule has no such key"},
		{"match: get($url)\nvalue: joyn($url)", "there is no function joyn"},
		{"match: get($url)\nvalue: replace($url)", "replace needs 3 arguments"},
		{"match: get($url)\nvalue: edit($url, \"(\", \"\")", "missing closing )"},
		{"match: get($url)\nwhere: {url: tasty}\nmain: true", `there is no test "tasty"`},
		{"match: get($url)", "makes nothing of its match"},
		{"main: true", "needs one of match and line"},
		{"match: get(url: $url)\nmain: true", "mapping values are not allowed"},
		{"line: {pattern: a}\nmain: true", "expected {contains"},
	} {
		if err := yaml.Unmarshal([]byte(c.rule), &Rule{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.rule, err, c.want)
		}
	}
}

// Whatever pattern and template a user writes is refused, or runs on any code without a panic.
func FuzzRule(f *testing.F) {
	f.Add("$c.$verb:get|post(url=$url, $rest...)", `join($c.url, $url) or "x" + name($verb)`, `a.get(b + "/c", d)`)
	f.Add("@Get(path: $p?)", "with($p, method: $name)", `@Get(path: "/a") f() {}`)
	f.Add("type $n extends Base<$T>()", "[$n, $T[$match]]", "class A extends Base<B> {}")
	f.Add("env[$key] = $v", "format($key, $v)", `env["{a}"] = 1`)
	language, err := syntax.Compile(syntax.Spec{Types: syntax.TypesColon, Spec: lexer.Spec{
		Strings: []lexer.Quote{{Open: `"`}},
		Roles: map[string][]string{
			"member": {"."}, "concat": {"+"}, "assign": {"="}, "pair": {":"}, "annotation": {"@"}, "type": {"class"}, "inherits": {"extends"},
		},
	}})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, match, value, code string) {
		text, err := yaml.Marshal(struct{ Match, Value string }{match, value})
		var rule Rule
		if err != nil || yaml.Unmarshal(text, &rule) != nil {
			return
		}
		m := NewSet([]*Rule{&rule}, false).NewMatcher(language)
		if m.Read("a", code) != nil {
			return
		}
		for id := range m.Nodes {
			if seen := m.Seen(syntax.ID(id)); int(seen) >= len(m.Nodes) {
				t.Fatalf("node %d leads to %d of %d", id, seen, len(m.Nodes))
			}
		}
	})
}
