package gateway

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// nginx rewrites for the whole server first. Then it prefers an exact location, the first regular expression, and the longest prefix.
const (
	regexpRank  = 10_000
	exactRank   = 30_000
	rewriteRank = 40_000
)

// maxChoices bounds the values of one map that are taken for upstreams.
const maxChoices = 100

// IsNginx reports whether a file looks like nginx's configuration with something to forward or serve.
func IsNginx(f *format.File) bool {
	return f.Has("proxy_pass", "grpc_pass", "uwsgi_pass", "fastcgi_pass", "content_by_lua") ||
		f.Has("upstream ") && f.Has("server ") && f.Has(";")
}

// Nginx reads nginx's configuration, or a template of it.
func Nginx(f *format.File) error {
	directives, err := parseDirectives(f.Text, false)
	n := nginx{
		file: f, used: map[string]bool{}, upstreams: map[string][]string{}, variables: map[string]string{}, choices: map[string][]string{},
	}
	n.collect(directives)
	n.block(directives, signal.Forward{Path: "/"}, false)
	n.followJumps()
	n.offerPools()
	f.Script, f.ScriptExt = n.script.String(), ".lua"
	return err
}

type nginx struct {
	file      *format.File
	upstreams map[string][]string
	used      map[string]bool
	variables map[string]string
	// choices holds the values that a map may give each variable.
	choices map[string][]string
	// jumps are the rewrites after which a location is looked for again.
	jumps       []signal.Forward
	script      strings.Builder
	scriptLines int
}

func (n *nginx) collect(directives []*directive) {
	for _, d := range directives {
		switch {
		case d.name == "upstream":
			for _, server := range d.block {
				if server.name == "server" {
					n.upstreams[d.argument(0)] = append(n.upstreams[d.argument(0)], server.argument(0))
				}
			}
		case d.name == "map":
			for _, entry := range d.block {
				if name := strings.TrimPrefix(d.argument(1), "$"); entry.name != "include" && entry.argument(0) != "" {
					n.choices[name] = append(n.choices[name], entry.argument(0))
				}
			}
		case format.HasAnySuffix(d.name, "_by_lua", "_by_lua_block") && strings.Contains(d.argument(0), "require"):
			n.addScript(d)
		default:
			n.collect(d.block)
		}
	}
}

// addScript keeps a script on the lines that it has in the file.
func (n *nginx) addScript(d *directive) {
	gap := max(d.line-1-n.scriptLines, 0)
	n.script.WriteString(strings.Repeat("\n", gap) + d.argument(0) + " ")
	n.scriptLines += gap + strings.Count(d.argument(0), "\n")
}

// offerPools records the upstream blocks that are there for other files.
func (n *nginx) offerPools() {
	for _, name := range slices.Sorted(maps.Keys(n.upstreams)) {
		if n.used[name] {
			continue
		}
		pool := signal.Pool{Name: value.Plain(name)}
		for _, server := range n.upstreams[name] {
			if !strings.HasPrefix(server, "unix:") {
				pool.Servers = append(pool.Servers, upstream(n.expand(server)))
			}
		}
		n.file.Pools = append(n.file.Pools, pool)
	}
}

// targets returns a target once for each value that a map gives the variable that is its host.
func (n *nginx) targets(target string) []string {
	at := nginxVariable().FindStringSubmatchIndex(target)
	if at == nil || at[2] < 0 || at[0] > 0 && !strings.HasSuffix(target[:at[0]], "://") || n.choices[target[at[2]:at[3]]] == nil {
		return []string{target}
	}
	var targets []string
	choices := n.choices[target[at[2]:at[3]]]
	if len(choices) > maxChoices && len(n.file.Problems) == 0 {
		n.file.Problems = append(n.file.Problems, signal.Problem{
			Line: 1, Message: "the upstreams of a map pass the bound for one location",
		})
	}
	for _, choice := range choices[:min(len(choices), maxChoices)] {
		targets = append(targets, target[:at[0]]+choice+target[at[1]:])
	}
	slices.Sort(targets)
	return slices.Compact(targets)
}

// block reads directives under the rule that the enclosing blocks have built up.
func (n *nginx) block(directives []*directive, rule signal.Forward, inLocation bool) {
	for _, d := range directives {
		switch d.name {
		case "server_name":
			rule.Hosts = Hosts(d.arguments)
		case "set":
			if expanded := n.expand(d.argument(1)); len(expanded) < 1000 {
				n.variables[strings.TrimPrefix(d.argument(0), "$")] = expanded
			}
		case "rewrite":
			flag, rewrite := d.argument(2), Substitute(d.argument(0), d.argument(1), true)
			switch {
			case flag == "redirect" || flag == "permanent" || strings.Contains(d.argument(1), "://"):
			case !inLocation || flag == "last" || flag == "" && !slices.ContainsFunc(directives, passes):
				n.jumps = append(n.jumps, jump(rule, d, rewrite, inLocation))
			default:
				rule.Rewrites = append(slices.Clip(rule.Rewrites), rewrite)
			}
		}
	}
	for _, d := range directives {
		rule.Line = d.line
		switch d.name {
		case "stream", "upstream", "map":
		case "location":
			n.block(d.block, location(rule, d), true)
		case "proxy_pass", "grpc_pass", "uwsgi_pass", "fastcgi_pass":
			rule.GRPC = d.name == "grpc_pass"
			for _, target := range n.targets(d.argument(0)) {
				n.pass(rule, target, n.isComputed(d.argument(0)))
			}
		case "content_by_lua", "content_by_lua_block", "content_by_lua_file":
			if rule.Match != signal.MatchRegexp {
				n.file.Routes = append(n.file.Routes, signal.Route{Method: "ANY", Path: value.Plain(rule.Path), Line: d.line})
			}
		default:
			n.block(d.block, rule, inLocation)
		}
	}
}

func passes(d *directive) bool { return strings.HasSuffix(d.name, "_pass") }

func jump(from signal.Forward, d *directive, rewrite signal.Rewrite, inLocation bool) signal.Forward {
	rule := signal.Forward{Match: signal.MatchRegexp, Path: d.argument(0), Hosts: from.Hosts, Priority: rewriteRank, Line: d.line}
	if inLocation {
		rule.Priority = from.Priority + 1
	}
	if inLocation && !strings.HasPrefix(rule.Path, "^/") {
		rule.Match, rule.Path = from.Match, from.Path
	}
	rule.Rewrites = append(slices.Clip(from.Rewrites), rewrite)
	return rule
}

// followJumps sends each rewritten path on as the location does whose prefix it is known to have.
func (n *nginx) followJumps() {
	if len(n.jumps) == 0 {
		return
	}
	byPrefix := map[string][]signal.Forward{}
	for _, rule := range n.file.Forwards {
		if key := strings.Join(rule.Hosts, " ") + " " + rule.Path; rule.Match == signal.MatchPrefix || rule.Match == signal.MatchExact {
			byPrefix[key] = append(byPrefix[key], rule)
		}
	}
	for _, rule := range n.jumps {
		known, _, _ := strings.Cut(rule.Rewrites[len(rule.Rewrites)-1].Replacement, "$")
		var next []signal.Forward
		for ; len(next) == 0 && len(known) > 1; known = known[:len(known)-1] {
			next = byPrefix[strings.Join(rule.Hosts, " ")+" "+known]
		}
		own := rule.Rewrites
		for _, location := range next {
			rule.Rewrites, rule.Upstream, rule.GRPC = slices.Concat(own, location.Rewrites), location.Upstream, location.GRPC
			Add(n.file, rule)
		}
	}
}

func location(outer signal.Forward, d *directive) signal.Forward {
	rule := signal.Forward{Hosts: outer.Hosts}
	written := strings.Join(d.arguments, "")
	rule.Path = strings.TrimLeft(written, "=~*")
	switch {
	case strings.HasPrefix(written, "="):
		rule.Match, rule.Priority = signal.MatchExact, exactRank
	case strings.HasPrefix(written, "^~"):
		rule.Path, rule.Priority, rule.Final = written[2:], len(written)-2, true
	case strings.HasPrefix(written, "~*"):
		rule.Match, rule.Path, rule.Priority = signal.MatchRegexp, "(?i)"+rule.Path, regexpRank
	case strings.HasPrefix(written, "~"):
		rule.Match, rule.Priority = signal.MatchRegexp, regexpRank
	case strings.HasPrefix(written, "@"):
		// A named location is mostly the fallback of try_files.
		rule.Path = "/"
	default:
		rule.Priority = len(written)
	}
	// A regular expression within a location is tried only there.
	if pattern := strings.TrimPrefix(rule.Path, "(?i)"); rule.Match == signal.MatchRegexp && outer.Match == signal.MatchPrefix &&
		outer.Path != "/" {
		if rule.Priority++; !strings.HasPrefix(pattern, "^") && !strings.HasPrefix(pattern, outer.Path) {
			rule.Path = strings.TrimSuffix(rule.Path, pattern) + "^" + regexp.QuoteMeta(strings.TrimSuffix(outer.Path, "/")) + ".*(?:" +
				pattern + ")"
		}
	}
	return rule
}

var nginxVariable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$\{?([A-Za-z_]\w*)\}?|\{\{[^{}]*?([A-Za-z_]\w*)["' ]*\}\}`)
})

// expand puts in the variables that the file sets, and writes the others as ${NAME}.
func (n *nginx) expand(text string) string {
	return nginxVariable().ReplaceAllStringFunc(text, func(written string) string {
		match := nginxVariable().FindStringSubmatch(written)
		if strings.HasPrefix(written, "${") && !strings.HasSuffix(written, "}") {
			return written
		}
		switch name := match[1] + match[2]; name {
		case "request_uri", "uri", "is_args", "args", "query_string":
			return ""
		case "scheme":
			return "http"
		default:
			return cmp.Or(n.variables[name], "${"+name+"}")
		}
	})
}

// isComputed says whether nginx itself fills a target in for each request, as against a script before it starts.
func (n *nginx) isComputed(target string) bool {
	return slices.ContainsFunc(nginxVariable().FindAllStringSubmatch(target, -1), func(match []string) bool {
		return n.variables[match[1]] != "" || n.choices[match[1]] != nil || match[1] == "scheme" || match[1] == "is_args" ||
			match[1] == "args"
	})
}

func (n *nginx) pass(rule signal.Forward, target string, computed bool) {
	origin, path := splitAddress(n.expand(target))
	path, _, _ = strings.Cut(path, "?")
	switch {
	case strings.Contains(origin, "unix:"):
		return
	case strings.Contains(target, "$request_uri"):
		rule.Rewrites = AddPrefix(path) // it is the path as the client sent it
	case path == "":
	case strings.Contains(target, "$uri"):
		rule.Rewrites = append(slices.Clip(rule.Rewrites), AddPrefix(path)...)
	case rule.Match == signal.MatchRegexp:
		rule.Rewrites = []signal.Rewrite{Substitute(rule.Path, path, true)}
	case computed && !strings.Contains(path, "$"):
		rule.Rewrites = []signal.Rewrite{SetPath(path)}
	case len(rule.Rewrites) == 0 && path != rule.Path:
		rule.Rewrites = []signal.Rewrite{ReplacePrefix(rule.Path, path)}
	}
	name := origin[strings.LastIndexByte(origin, '/')+1:]
	servers := n.upstreams[name]
	n.used[name] = true
	if servers == nil {
		servers = []string{origin}
	}
	for _, server := range servers {
		if !strings.HasPrefix(server, "unix:") {
			rule.Upstream = upstream(n.expand(server))
			Add(n.file, rule)
		}
	}
}
