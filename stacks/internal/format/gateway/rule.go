// Package gateway reads the routing files of gateways into signal.Forward.
package gateway

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// maxRules bounds the rules of one file, since paths and upstreams multiply.
const maxRules = 20_000

// Add records a rule, unless it has no upstream.
func Add(f *format.File, rule signal.Forward) {
	if len(f.Forwards) >= maxRules && len(f.Problems) == 0 {
		f.Problems = append(f.Problems, signal.Problem{Line: rule.Line, Message: "its rules from here on pass the bound for one file"})
	}
	if len(rule.Upstream) == 0 || len(f.Forwards) >= maxRules {
		return
	}
	rule.Rewrites = slices.Clone(rule.Rewrites)
	for i := range rule.Rewrites {
		path, _, _ := strings.Cut(rule.Rewrites[i].Replacement, "?")
		rule.Rewrites[i].Pattern, rule.Rewrites[i].Replacement = value.Pattern(rule.Rewrites[i].Pattern), value.Plain(path)
	}
	if rule.Match == signal.MatchRegexp {
		rule.Path = value.Pattern(rule.Path)
	} else {
		rule.Path = value.Plain(rule.Path)
	}
	f.Forwards = append(f.Forwards, rule)
}

// splitAddress parts an address into its origin and its path.
func splitAddress(address string) (origin, path string) {
	start, depth := 0, 0
	if at := strings.Index(address, "://"); at >= 0 && strings.Count(address[:at], "{") == strings.Count(address[:at], "}") {
		start = at + 3
	}
	// A password may hold a slash.
	start = max(start, strings.LastIndexByte(address, '@'))
	for i := start; i < len(address); i++ {
		switch c := address[i]; {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == '/' && depth == 0:
			return address[:i], address[i:]
		}
	}
	return address, ""
}

// upstream reads an origin; lb://NAME is a name for service discovery.
func upstream(origin string) signal.Text {
	if name, ok := strings.CutPrefix(origin, "lb:"); ok && !strings.Contains(name, "$") {
		return signal.Text{{Kind: signal.Discovered, Name: value.Plain(name[strings.LastIndexByte(name, '/')+1:])}}
	}
	return value.Braces.Text("", strings.TrimPrefix(origin, "lb://"))
}

// ReplacePrefix puts replacement in the place of prefix, and makes no double slash.
func ReplacePrefix(prefix, replacement string) signal.Rewrite {
	pattern := "^" + regexp.QuoteMeta(prefix)
	if replacement == "" || strings.HasSuffix(replacement, "/") {
		return signal.Rewrite{Pattern: "^" + regexp.QuoteMeta(strings.TrimSuffix(prefix, "/")) + "/?",
			Replacement: literal(strings.TrimSuffix(replacement, "/") + "/")}
	}
	return signal.Rewrite{Pattern: pattern, Replacement: literal(replacement)}
}

// AddPrefix puts prefix before a path; it gives no rewrite for "" and "/".
func AddPrefix(prefix string) []signal.Rewrite {
	if prefix = strings.Trim(prefix, "/"); prefix == "" {
		return nil
	}
	return []signal.Rewrite{{Pattern: "^", Replacement: "/" + literal(prefix)}}
}

// SetPath replaces the whole path.
func SetPath(path string) signal.Rewrite {
	return signal.Rewrite{Pattern: "^.*$", Replacement: literal(path)}
}

func literal(replacement string) string { return strings.ReplaceAll(replacement, "$", "$$") }

// Substitute takes a regular expression and a replacement whose groups are written $1, \1 or $\{name}.
// With whole, the replacement stands for all of the path and not only for what matched.
func Substitute(pattern, replacement string, whole bool) signal.Rewrite {
	replacement = strings.ReplaceAll(replacement, `$\{`, "${")
	for digit := range 10 {
		group := strconv.Itoa(digit)
		replacement = strings.ReplaceAll(strings.ReplaceAll(replacement, "$"+group, "${"+group+"}"), `\`+group, "${"+group+"}")
	}
	if whole {
		pattern = "^.*?(?:" + pattern + ").*$"
	}
	return signal.Rewrite{Pattern: pattern, Replacement: replacement}
}

// Template writes an Ant, ASP.NET or Caddy path pattern as a MatchTemplate.
func Template(pattern string) string {
	segments := strings.Split(strings.TrimPrefix(pattern, "/"), "/")
	for i, segment := range segments {
		name := strings.Trim(segment, "{*}")
		name = name[:strings.IndexAny(name+":", ":?=")]
		switch {
		case segment == "**":
			segments[i] = "{rest...}"
		case strings.HasPrefix(segment, "{*"):
			segments[i] = "{" + name + "...}"
		case segment == "*":
			segments[i] = "{any}"
		case strings.HasPrefix(segment, "{") && strings.HasSuffix(segment, "}"):
			segments[i] = "{" + name + "}"
		}
	}
	return "/" + strings.Join(segments, "/")
}

// matching starts a rule for an Ant or ASP.NET pattern, where /api/items** is a plain prefix.
func matching(rule signal.Forward, pattern string) signal.Forward {
	rule.Match, rule.Path = signal.MatchTemplate, Template(pattern)
	if prefix := strings.TrimRight(rule.Path, "*"); prefix != rule.Path {
		rule.Match, rule.Path = signal.MatchPrefix, prefix
	}
	return rule
}

// fromTemplate rewrites the paths that fit one template by another with the same parameters.
func fromTemplate(from, to string) signal.Rewrite {
	var pattern strings.Builder
	replacement, group := literal(Template(to)), 0
	for segment := range strings.SplitSeq(from[1:], "/") {
		name, isParameter := strings.CutPrefix(strings.TrimSuffix(segment, "}"), "{")
		if !isParameter {
			pattern.WriteString("/" + regexp.QuoteMeta(segment))
			continue
		}
		name, rest := strings.CutSuffix(name, "...")
		if rest {
			pattern.WriteString("/?(.*)")
		} else {
			pattern.WriteString("/([^/]+)")
		}
		group++
		reference := "${" + strconv.Itoa(group) + "}"
		replacement = strings.Replace(strings.Replace(replacement, "{"+name+"...}", reference, 1), "{"+name+"}", reference, 1)
	}
	return signal.Rewrite{Pattern: "(?i)^" + pattern.String() + "$", Replacement: replacement}
}

// specificity ranks templates as routers do that prefer the most literal one.
func specificity(template string) int {
	rank := 0
	for segment := range strings.SplitSeq(template, "/") {
		switch {
		case segment == "" || strings.HasSuffix(segment, "...}"):
		case strings.HasPrefix(segment, "{"):
			rank += 2
		default:
			rank += 3
		}
	}
	return rank
}

// Methods writes verbs in capitals.
func Methods(verbs []string) []string {
	var methods []string
	for _, verb := range verbs {
		methods = append(methods, strings.ToUpper(strings.TrimSpace(verb)))
	}
	return methods
}

// Hosts keeps the names that are neither catch-alls nor variables.
func Hosts(names []string) []string {
	var hosts []string
	for _, name := range names {
		if name = value.Plain(strings.TrimSpace(name)); name != "" && name != "*" && name != "_" &&
			name != "localhost" && !strings.ContainsAny(name, "$~") {
			hosts = append(hosts, name)
		}
	}
	return hosts
}
