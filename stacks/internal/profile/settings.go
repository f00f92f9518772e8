package profile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"estate/stacks/internal/glob"
	"estate/stacks/signal"
)

// SettingRule gives a role to keys, or a kind of store to schemes and images.
type SettingRule struct {
	// Key is compared as signal.FoldKey has it. One * stands for whole words, which name the group.
	Key Strings
	// In limits the rule to files with these names.
	In   Strings
	Role string
	Kind string
	// Implied says that the key only declares its group, whose name is the value unless another key gives one.
	Implied bool
	// Scheme lists how addresses of this Kind start, and Image the container images that run it.
	Scheme, Image Strings
}

// ignore is the role of keys that are left out.
const ignore = "ignore"

// roleNames is indexed by signal.Role.
var roleNames = [...]string{
	signal.AppName: "app-name", signal.ListenPort: "port", signal.BasePath: "base-path", signal.JSONNaming: "json-naming",
	signal.StoreAddress: "store-address", signal.StoreHost: "store-host",
	signal.StorePort: "store-port", signal.StoreDatabase: "store-database",
	signal.PublishesTo: "publishes", signal.SubscribesTo: "subscribes",
	signal.ClientURL: "client-url", signal.PlatformURL: "platform-url", signal.LinkOnly: "link",
}

func (r *SettingRule) check() (at, cause string) {
	switch {
	case r.Role != ignore && !slices.Contains(roleNames[:], r.Role):
		return "role: " + r.Role, fmt.Sprintf("unknown role %q: use one of %s, %s", r.Role, strings.Join(roleNames[1:], ", "), ignore)
	case len(r.Key) > 0 && r.Role == "":
		return r.Key[0], "a settings rule with a key needs a role"
	case len(r.Key) == 0 && (r.Kind == "" || len(r.Scheme)+len(r.Image) == 0):
		return "settings:", "a settings rule needs a key and a role, or a kind and a scheme or image"
	}
	for _, key := range r.Key {
		if strings.Count(key, "*") > 1 {
			return key, "a key may hold one *"
		}
	}
	return "", ""
}

// Roles are the settings rules of all profiles.
type Roles struct {
	exact map[string][]keyRule
	wild  []keyRule
	kinds []SettingRule
}

type keyRule struct {
	*SettingRule
	// head and tail are the folded key around its *.
	head, tail string
	// group is the key without its last word, for the keys that have no *.
	group string
}

// NewRoles compiles rules. A key without * outranks one with; otherwise the first rule wins.
func NewRoles(rules []SettingRule) *Roles {
	roles := &Roles{exact: map[string][]keyRule{}}
	for i, rule := range rules {
		if len(rule.Key) == 0 {
			roles.kinds = append(roles.kinds, rule)
		}
		for _, key := range rule.Key {
			head, tail, starred := strings.Cut(key, "*")
			compiled := keyRule{SettingRule: &rules[i], head: signal.FoldKey(head), tail: signal.FoldKey(tail)}
			if starred {
				roles.wild = append(roles.wild, compiled)
				continue
			}
			compiled.group = key[:max(strings.LastIndexByte(key, '.'), 0)]
			roles.exact[compiled.head] = append(roles.exact[compiled.head], compiled)
		}
	}
	return roles
}

// Apply gives the settings of the named file their roles, and drops those to ignore.
func (r *Roles) Apply(file string, settings []signal.Setting) []signal.Setting {
	var kept, implied []signal.Setting
	for _, setting := range settings {
		rule, group := r.find(file, setting.Key)
		if rule != nil && rule.Role == ignore {
			continue
		}
		setting.Kind = r.schemeKind(setting.Value)
		if rule != nil {
			setting.Role = signal.Role(slices.Index(roleNames[:], rule.Role))
			setting.Group, setting.Kind = group, cmp.Or(setting.Kind, rule.Kind)
		}
		if rule != nil && rule.Implied {
			setting.Value = signal.Plain(group)
			implied = append(implied, setting)
		} else {
			kept = append(kept, setting)
		}
	}
	return withImplied(kept, implied)
}

func withImplied(settings, implied []signal.Setting) []signal.Setting {
	if len(implied) == 0 {
		return settings
	}
	stated := map[string]bool{}
	for _, setting := range settings {
		stated[roleNames[setting.Role]+setting.Group] = true
	}
	for _, setting := range implied {
		if !stated[roleNames[setting.Role]+setting.Group] {
			settings = append(settings, setting)
		}
	}
	return settings
}

func (r *Roles) find(file, key string) (rule *SettingRule, group string) {
	key = withoutIndexes(key)
	folded := signal.FoldKey(key)
	for _, rule := range r.exact[folded] {
		if rule.appliesIn(file) {
			return rule.SettingRule, rule.group
		}
	}
	for i := range r.wild {
		rule := &r.wild[i]
		if len(folded) < len(rule.head)+len(rule.tail) || !strings.HasPrefix(folded, rule.head) ||
			!strings.HasSuffix(folded, rule.tail) || !rule.appliesIn(file) {
			continue
		}
		from, to := offsetOf(key, len(rule.head)), offsetOf(key, len(folded)-len(rule.tail))
		if startsWord(key, from) && startsWord(key, to) {
			return rule.SettingRule, strings.Trim(key[from:to], `._-:"`)
		}
	}
	return nil, ""
}

func (r *SettingRule) appliesIn(file string) bool {
	return len(r.In) == 0 || firstMatch(r.In, []string{file}) != ""
}

// withoutIndexes drops each [0] from a key.
func withoutIndexes(key string) string {
	for {
		before, rest, _ := strings.Cut(key, "[")
		index, after, closed := strings.Cut(rest, "]")
		if !closed || strings.Trim(index, "0123456789") != "" {
			return key
		}
		key = before + after
	}
}

// offsetOf finds in key the character that stands at position n of its folded form.
func offsetOf(key string, n int) int {
	for i := range len(key) {
		if signal.FoldKey(key[i:i+1]) == "" {
			continue
		}
		if n--; n < 0 {
			return i
		}
	}
	return len(key)
}

func startsWord(key string, i int) bool {
	return i == 0 || i == len(key) || signal.FoldKey(key[i-1:i]) == "" || key[i-1] >= 'a' && 'A' <= key[i] && key[i] <= 'Z'
}

// schemeKind is the kind of store that an address, or its default, starts like.
func (r *Roles) schemeKind(address signal.Text) string {
	if len(address) == 0 {
		return ""
	}
	if address[0].Kind != signal.Literal {
		return r.schemeKind(address[0].Default)
	}
	text := address[0].Name
	if !strings.Contains(text, "://") && !strings.Contains(text, "dbc:") && !strings.Contains(text, ":host=") {
		return ""
	}
	scheme := strings.TrimPrefix(strings.TrimPrefix(strings.ToLower(text), "jdbc:"), "r2dbc:")
	scheme = scheme[:strings.IndexAny(scheme+":", ":+")]
	for _, rule := range r.kinds {
		if slices.Contains(rule.Scheme, scheme) {
			return rule.Kind
		}
	}
	return ""
}

// ImageKind is the kind of store that a container image runs, or "".
func (r *Roles) ImageKind(image string) string {
	image = "/" + strings.ToLower(image)
	name := image[strings.LastIndexByte(image, '/')+1:]
	for _, rule := range r.kinds {
		for _, pattern := range rule.Image {
			if glob.Match(pattern, name) || strings.Contains(pattern, "/") && strings.HasSuffix(image, "/"+pattern) {
				return rule.Kind
			}
		}
	}
	return ""
}
