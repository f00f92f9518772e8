package gitdir

import (
	"cmp"
	"strings"
)

// originOf returns the URL of the remote called origin in a git config, else that of the first remote.
func originOf(config string) string {
	var first, section string
	for line := range strings.Lines(config) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section, line, _ = strings.Cut(line[1:], "]")
		}
		kind, name, _ := strings.Cut(section, " ")
		key, value, _ := strings.Cut(line, "=")
		if !strings.EqualFold(kind, "remote") || !strings.EqualFold(strings.TrimSpace(key), "url") {
			continue
		}
		if strings.TrimSpace(name) == `"origin"` {
			return configValue(value)
		}
		first = cmp.Or(first, configValue(value))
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
