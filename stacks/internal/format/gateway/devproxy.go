package gateway

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/tree"
	"estate/stacks/signal"
)

// DevProxy reads proxy.conf.json, which an Angular or webpack development server follows.
func DevProxy(f *format.File) error {
	root, err := tree.JSON(f.Text)
	DevProxyTable(f, root)
	return err
}

// DevProxyTable reads a development server's proxy: one address, or a map or list of rules.
func DevProxyTable(f *format.File, table *tree.Node) {
	for _, entry := range table.Each() {
		origin, base := splitAddress(cmp.Or(entry.Value, entry.Text("target")))
		rule := signal.Forward{Env: "dev", Upstream: upstream(origin), Line: cmp.Or(entry.Get("target"), entry).Line}
		for _, rewrite := range entry.Each("pathRewrite") {
			rule.Rewrites = append(rule.Rewrites, Substitute(rewrite.Key, rewrite.Value, false))
		}
		rule.Rewrites = append(rule.Rewrites, AddPrefix(base)...)
		contexts := entry.Texts("context")
		if table.Is(tree.Map) {
			contexts = []string{entry.Key}
		} else if table.Is(tree.Scalar) {
			contexts = []string{"/"}
		}
		for _, context := range contexts {
			rule.Path = strings.TrimRight(context, "*")
			Add(f, rule)
		}
	}
}

// DevProxyScript reads the proxy table in the configuration script of Vite, Vue or webpack.
func DevProxyScript(f *format.File) error {
	if !f.Has("proxy", "target") {
		return nil
	}
	tokens := script.Scan(f.Text, "//")
	for i, token := range tokens {
		prefix := strings.TrimRight(strings.TrimPrefix(token.Text, "^"), ".*")
		if token.Kind != script.String || !strings.HasPrefix(prefix, "/") || !tokens.At(i+1).Is(":") {
			continue
		}
		entry := scriptValue(tokens[i+2:])
		target := entry
		if at := slices.IndexFunc(entry, func(t script.Token) bool { return t.Is("target") }); at >= 0 {
			target = scriptValue(entry[min(at+2, len(entry)):])
		}
		origin, base := splitAddress(scriptAddress(target))
		rule := signal.Forward{Path: prefix, Env: "dev", Upstream: upstream(origin), Line: target.At(0).Line}
		if at := slices.IndexFunc(entry, func(t script.Token) bool { return t.Is("rewrite") || t.Is("pathRewrite") }); at >= 0 {
			// Nearly every such rewrite puts its last string in the place of the prefix.
			texts := append([]string{""}, scriptValue(entry[min(at+2, len(entry)):]).Strings()...)
			rule.Rewrites = []signal.Rewrite{ReplacePrefix(prefix, texts[len(texts)-1])}
		}
		rule.Rewrites = append(rule.Rewrites, AddPrefix(base)...)
		Add(f, rule)
	}
	return nil
}

// scriptValue returns the tokens up to the end of an object's member.
func scriptValue(tokens script.Tokens) script.Tokens {
	const longest = 300
	depth := 0
	tokens = tokens[:min(len(tokens), longest)]
	for i, token := range tokens {
		switch {
		case token.Is("{") || token.Is("(") || token.Is("["):
			depth++
		case depth == 0 && (token.Is(",") || token.Is("}")):
			return tokens[:i]
		case token.Is("}") || token.Is(")") || token.Is("]"):
			depth--
		}
	}
	return tokens
}

// scriptAddress reads an address, a variable, or a variable with an address to fall back on.
func scriptAddress(tokens script.Tokens) string {
	address := tokens.First()
	if !strings.Contains(address, "://") {
		address = ""
	}
	if _, name, found := strings.Cut(tokens.At(0).Text, "env."); found && tokens[0].Kind == script.Word {
		return "${" + name + ":-" + address + "}"
	}
	return address
}
