package gitdir

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// entry is one line of a git config. Its section is in lower case, but for the name in quotes.
type entry struct{ section, key, value string }

func entries(config string) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		var section string
		for line := range strings.Lines(config) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
				section, line, _ = strings.Cut(line[1:], "]")
				kind, name, _ := strings.Cut(section, " ")
				section = strings.TrimSpace(strings.ToLower(kind) + " " + strings.TrimSpace(name))
			}
			key, value, hasValue := strings.Cut(line, "=")
			if !hasValue {
				value = "true"
			}
			if !yield(entry{section, strings.TrimSpace(key), configValue(value)}) {
				return
			}
		}
	}
}

// setting returns the last value that a config gives a key.
func setting(config, section, key string) (value string) {
	for e := range entries(config) {
		if e.section == section && strings.EqualFold(e.key, key) {
			value = e.value
		}
	}
	return value
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}

// originOf returns the URL of the remote called origin in a git config, else that of the first remote.
func originOf(config string) (first string) {
	for e := range entries(config) {
		if !strings.HasPrefix(e.section, "remote ") || !strings.EqualFold(e.key, "url") {
			continue
		}
		if e.section == `remote "origin"` {
			return e.value
		}
		first = cmp.Or(first, e.value)
	}
	return first
}

func configValue(raw string) string {
	raw = strings.ReplaceAll(strings.TrimSpace(raw), `\\`, "/")
	if quoted, ok := strings.CutPrefix(raw, `"`); ok {
		value, _, _ := strings.Cut(quoted, `"`)
		return value
	}
	for _, comment := range []string{" #", " ;"} {
		raw, _, _ = strings.Cut(raw, comment)
	}
	return strings.TrimSpace(raw)
}

func isLocal(address string) bool {
	colon := strings.IndexByte(address, ':')
	// A colon after one letter is a Windows drive's.
	return address != "" && (colon <= 1 || strings.HasPrefix(address, "file://") || strings.Contains(address[:colon], "/"))
}

// webAddress gives the ssh, git and http addresses of a repository one form, with no user, password or query.
func webAddress(address string) string {
	if address == "" || isLocal(address) {
		return ""
	}
	scheme, rest, isURL := strings.Cut(address, "://")
	if !isURL {
		rest = address
	}
	// The last @, since a careless password may hold any character.
	rest = rest[strings.LastIndexByte(rest, '@')+1:]
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	host, repository, _ := strings.Cut(rest, "/")
	if !isURL {
		host, repository, _ = strings.Cut(rest, ":")
	} else if !strings.HasPrefix(scheme, "http") {
		host, _, _ = strings.Cut(host, ":")
	}
	repository = strings.TrimSuffix(strings.Trim(repository, "/"), ".git")
	if host == "" || repository == "" || strings.ContainsAny(rest, " \t") {
		return ""
	}
	return "https://" + strings.ToLower(host) + "/" + repository
}
