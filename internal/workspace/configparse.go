package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"estate/internal/repo/deed"
	"estate/ladder"
	"estate/ladder/graph"
	"estate/stacks/decode"
)

var (
	configKeys = []string{"version", "domains", "aliases", "owners", "skip", "keep", "confirmed", "rejected", "external"}
	viaNames   = []string{"rest", "grpc", "graphql", "queue", "database", "file", "unknown"}

	errForeignConfig = errors.New("the file sets nothing that Estate knows")
)

// ParseConfig reads the content of a config.yaml.
func ParseConfig(data []byte) (Config, error) {
	root, err := configRoot(data)
	if err != nil || root == nil {
		return Config{}, err
	}
	r := &configReader{budget: maxConfigSize}
	config := r.config(root)
	if r.err == nil {
		return config, nil
	}
	if !r.sawOurKey {
		return Config{}, fmt.Errorf("%w; %w", r.err, errForeignConfig)
	}
	return Config{}, r.err
}

func configRoot(data []byte) (*yaml.Node, error) {
	if len(data) > maxConfigSize {
		return nil, errors.New("the file is larger than 4 MiB")
	}
	text, err := decode.Text(nil, data)
	if err != nil {
		return nil, err
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, deed.SyntaxProblem(err, string(text))
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d: a second YAML document starts here: remove the `---`", document.Line)
		default:
			root = document.Content[0]
		}
	}
}

// configReader takes values of the expected shape out of YAML nodes, and keeps the first fault.
type configReader struct {
	err       error
	sawOurKey bool
	// budget bounds what YAML aliases can expand to.
	budget int
}

func (r *configReader) config(root *yaml.Node) Config {
	top := r.fields(root, configKeys...)
	r.sawOurKey = slices.ContainsFunc(configKeys[1:], func(key string) bool { return top[key] != nil })
	if version := r.text(top["version"]); version != "" && version != strconv.Itoa(ConfigVersion) {
		r.err = nil // The version explains any key that this release does not know.
		r.fail(top["version"], "this release reads version %d, not %s: upgrade Estate", ConfigVersion, version)
	}
	c := Config{Domains: r.domains(top["domains"]), Aliases: r.aliases(top["aliases"]), Skip: r.globs(top["skip"]), Keep: r.globs(top["keep"])}
	c.Owners = r.owners(top["owners"])
	for _, item := range r.items(top["confirmed"]) {
		f := r.fields(item, "from", "value", "to", "via")
		c.Confirmed = append(c.Confirmed, ladder.Confirmed{
			From: r.needed(item, f, "from"), Value: r.text(f["value"]), To: r.needed(item, f, "to"), Via: r.via(f["via"]),
			Evidence: "estate/config.yaml:" + strconv.Itoa(item.Line),
		})
	}
	for _, item := range r.items(top["rejected"]) {
		f := r.fields(item, "from", "to", "via")
		c.Rejected = append(c.Rejected, ladder.Rejected{From: r.needed(item, f, "from"), To: r.needed(item, f, "to"), Via: r.via(f["via"])})
	}
	for _, item := range r.items(top["external"]) {
		f := r.fields(item, "from", "value")
		c.External = append(c.External, ladder.MarkedExternal{From: r.text(f["from"]), Value: r.needed(item, f, "value")})
	}
	return c
}

func (r *configReader) fail(at *yaml.Node, format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf("line %d: %s", at.Line, fmt.Sprintf(format, args...))
	}
}

// open follows an alias, and returns nil for an empty value.
func (r *configReader) open(node *yaml.Node) *yaml.Node {
	if node != nil && node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node == nil || node.Tag == "!!null" {
		return nil
	}
	if r.budget -= len(node.Value) + len(node.Content); r.budget < 0 {
		r.fail(node, "YAML aliases make the file too large: write the values out")
		return nil
	}
	return node
}

// pairs returns keys and values in turn.
func (r *configReader) pairs(node *yaml.Node, expected string) []*yaml.Node {
	if node = r.open(node); node == nil {
		return nil
	}
	if node.Kind != yaml.MappingNode {
		r.fail(node, "expected `key: value` lines with %s", expected)
		return nil
	}
	return node.Content
}

func (r *configReader) fields(node *yaml.Node, known ...string) map[string]*yaml.Node {
	fields := map[string]*yaml.Node{}
	for pair := range slices.Chunk(r.pairs(node, "the keys "+strings.Join(known, ", ")), 2) {
		key := strings.ToLower(pair[0].Value)
		if !slices.Contains(known, key) {
			r.fail(pair[0], "there is no key %q here, only %s", pair[0].Value, strings.Join(known, ", "))
		} else if fields[key] != nil {
			r.fail(pair[0], "%s is given twice: merge the two", key)
		}
		fields[key] = pair[1]
	}
	return fields
}

// items takes a lone value as a list of one.
func (r *configReader) items(node *yaml.Node) []*yaml.Node {
	if node = r.open(node); node == nil {
		return nil
	}
	if node.Kind != yaml.SequenceNode {
		return []*yaml.Node{node}
	}
	return slices.DeleteFunc(slices.Clone(node.Content), func(item *yaml.Node) bool { return item.Tag == "!!null" })
}

func (r *configReader) text(node *yaml.Node) string {
	if node = r.open(node); node == nil {
		return ""
	}
	if node.Kind != yaml.ScalarNode || !strings.HasPrefix(node.Tag, "!!") {
		r.fail(node, "expected one piece of text: put it in single quotes")
	}
	return strings.TrimSpace(node.Value)
}

func (r *configReader) needed(entry *yaml.Node, fields map[string]*yaml.Node, key string) string {
	text := r.text(fields[key])
	if text == "" {
		r.fail(entry, "this entry needs `%s`", key)
	}
	return text
}

func (r *configReader) via(node *yaml.Node) graph.Via {
	via := strings.ToLower(r.text(node))
	if via != "" && !slices.Contains(viaNames, via) {
		r.fail(node, "via is one of %s", strings.Join(viaNames, ", "))
	}
	return graph.Via(via)
}

func (r *configReader) domains(node *yaml.Node) (domains []string) {
	for _, item := range r.items(node) {
		domain := strings.Trim(strings.ToLower(r.text(item)), "*.")
		if domain == "" || strings.ContainsAny(domain, "/:@, ") {
			r.fail(item, "a domain is a bare name such as example.com, one to an entry")
		}
		domains = append(domains, domain)
	}
	return domains
}

func (r *configReader) aliases(node *yaml.Node) map[string][]string {
	aliases := map[string][]string{}
	for pair := range slices.Chunk(r.pairs(node, "a service and the list of its other names"), 2) {
		service := r.text(pair[0])
		for _, item := range r.items(pair[1]) {
			name := r.text(item)
			if name == "" || strings.Contains(name, ",") {
				r.fail(item, "write the names as a list: [one, other]")
			}
			aliases[service] = append(aliases[service], name)
		}
	}
	return aliases
}

func (r *configReader) owners(node *yaml.Node) (rules []graph.Ownership) {
	for pair := range slices.Chunk(r.pairs(node, "a service or a glob, and the list of its owners"), 2) {
		rule := graph.Ownership{Pattern: r.text(pair[0])}
		if !doublestar.ValidatePattern(rule.Pattern) {
			r.fail(pair[0], "expected a service or a glob, such as 'pay-*'")
		}
		for _, item := range r.items(pair[1]) {
			rule.Owners = append(rule.Owners, r.text(item))
		}
		rules = append(rules, rule)
	}
	return rules
}

func (r *configReader) globs(node *yaml.Node) (globs []string) {
	for _, item := range r.items(node) {
		glob := strings.TrimPrefix(path.Clean(strings.ReplaceAll(r.text(item), `\`, "/")), "/")
		if glob == "" || glob == "." || strings.HasPrefix(glob+"/", "../") || !doublestar.ValidatePattern(glob) {
			r.fail(item, "expected a path or glob inside the workspace, such as old-repo or '*/generated'")
		}
		globs = append(globs, glob)
	}
	return globs
}
