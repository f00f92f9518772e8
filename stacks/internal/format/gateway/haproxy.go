package gateway

import (
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/signal"
)

// haproxy holds the path prefixes that lead to each backend, and the servers of each.
type haproxy struct {
	acls, prefixes map[string][]string
	servers        []haproxyServer
	// plain holds the sections that carry no HTTP.
	plain map[string]bool
}

type haproxyServer struct {
	backend, address string
	line             int
}

// HAProxy reads the HTTP backends that are chosen by a path's prefix, by default, or in a listen section.
func HAProxy(f *format.File) error {
	h := haproxy{acls: map[string][]string{}, prefixes: map[string][]string{}, plain: map[string]bool{}}
	section, number := "", 0
	for line := range strings.Lines(f.Text) {
		number++
		line, _, _ = strings.Cut(line, "#")
		switch words := strings.Fields(line); {
		case len(words) < 2:
		case words[0] == "listen":
			h.prefixes[words[1]] = []string{"/"}
			fallthrough
		case words[0] == "frontend", words[0] == "backend":
			section = words[1]
			h.plain[section] = h.plain[""]
		default:
			h.directive(section, words, number)
		}
	}
	for _, server := range h.servers {
		if !h.plain[server.backend] {
			h.forward(f, server)
		}
	}
	return nil
}

func (h *haproxy) directive(section string, words []string, line int) {
	switch words[0] {
	case "mode":
		h.plain[section] = words[1] == "tcp"
	case "acl":
		h.acls[words[1]] = append(h.acls[words[1]], prefixesIn(words)...)
	case "default_backend":
		h.prefixes[words[1]] = append(h.prefixes[words[1]], "/")
	case "use_backend":
		found := prefixesIn(words)
		for _, word := range words[2:] {
			found = append(found, h.acls[word][:min(len(h.acls[word]), maxChoices)]...)
		}
		h.prefixes[words[1]] = append(h.prefixes[words[1]], found[:min(len(found), maxChoices)]...)
	case "server":
		if len(words) > 2 {
			h.servers = append(h.servers, haproxyServer{section, strings.Trim(words[2], `"`), line})
		}
	}
}

func prefixesIn(words []string) []string {
	if !slices.Contains(words, "path_beg") {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word[0] != '/' })
}

func (h *haproxy) forward(f *format.File, server haproxyServer) {
	prefixes := h.prefixes[server.backend]
	for _, prefix := range prefixes[:min(len(prefixes), maxChoices)] {
		Add(f, signal.Forward{Path: prefix, Priority: min(len(prefix), 2), Upstream: upstream(server.address), Line: server.line})
	}
}
