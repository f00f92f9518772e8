package gateway

import (
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/signal"
)

// Caddyfile reads Caddy's configuration.
func Caddyfile(f *format.File) error {
	// Caddy writes ${NAME} as {$NAME}.
	directives, err := parseDirectives(strings.NewReplacer("{$", "${", "{env.", "${").Replace(f.Text), true)
	caddyBlock(f, directives, signal.Forward{Path: "/"}, map[string][]string{})
	return err
}

func caddyBlock(f *format.File, directives []*directive, rule signal.Forward, matchers map[string][]string) {
	for _, d := range directives {
		switch {
		case strings.HasPrefix(d.name, "@"):
			for _, condition := range append([]*directive{{name: d.argument(0), arguments: d.arguments[min(1, len(d.arguments)):]}}, d.block...) {
				if condition.name == "path" {
					matchers[d.name] = condition.arguments[:min(len(condition.arguments), 20)]
				}
			}
		case d.name == "uri" && d.argument(0) == "strip_prefix":
			rule.Rewrites = append(slices.Clip(rule.Rewrites), ReplacePrefix(d.argument(1), ""))
		case d.name == "rewrite" && d.argument(0) == "*" && format.HasAnySuffix(d.argument(1), "{uri}", "{path}"):
			prefix, _, _ := strings.Cut(d.argument(1), "{")
			rule.Rewrites = append(slices.Clip(rule.Rewrites), AddPrefix(prefix)...)
		}
	}
	for _, d := range directives {
		paths, targets := []string{""}, d.arguments
		if first := d.argument(0); format.HasAnyPrefix(first, "/", "*") {
			paths, targets = targets[:1], targets[1:]
		} else if matchers[first] != nil && rule.Priority == 0 {
			paths, targets = matchers[first], targets[1:]
		} else if strings.HasPrefix(first, "@") {
			targets = targets[1:]
		}
		for _, path := range paths {
			caddyDirective(f, d, caddyMatch(rule, path), targets, matchers)
		}
	}
}

func caddyMatch(rule signal.Forward, path string) signal.Forward {
	if path != "" && path != "*" {
		prefix, wild := strings.CutSuffix(path, "*")
		rule.Match, rule.Path, rule.Priority = signal.MatchExact, prefix, len(path)
		if wild {
			rule.Match = signal.MatchPrefix
		}
	}
	return rule
}

func caddyDirective(f *format.File, d *directive, rule signal.Forward, targets []string, matchers map[string][]string) {
	switch d.name {
	case "reverse_proxy":
		for _, option := range d.block {
			if option.name == "to" {
				targets = append(slices.Clip(targets), option.arguments...)
			}
		}
		for _, target := range targets {
			rule.Upstream, rule.Line = upstream(strings.TrimPrefix(target, "h2c://")), d.line
			Add(f, rule)
		}
	case "handle_path":
		rule.Rewrites = append(slices.Clip(rule.Rewrites), ReplacePrefix(rule.Path, ""))
		caddyBlock(f, d.block, rule, matchers)
	default:
		if strings.Contains(d.name, ".") {
			rule.Hosts = Hosts(commaList(d.name[strings.LastIndexByte(d.name, '/')+1:]))
		}
		caddyBlock(f, d.block, rule, matchers)
	}
}
