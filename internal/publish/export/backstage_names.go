package export

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cespare/xxhash/v2"

	"estate/ladder/graph"
)

const longestName = 63

// entityNames hands out names that Backstage accepts: unique within a kind, whatever their case.
// Each is kept with the title that holds it.
type entityNames map[string]string

// newEntityNames lets services whose names are already valid keep them.
func newEntityNames(g *graph.Graph) entityNames {
	names := entityNames{}
	for _, service := range g.Services {
		if slug(service.Name) == service.Name {
			names.claim("Component", service.Name)
		}
	}
	return names
}

func (n entityNames) claim(kind, title string) string {
	name := slug(title)
	if holder, taken := n[kind+":"+strings.ToLower(name)]; name == "" || taken && holder != title {
		// A hash, unlike a count, stays the same when other services come and go.
		suffix := fmt.Sprintf("-%08x", uint32(xxhash.Sum64String(title)))
		name = slug(name[:min(len(name), longestName-len(suffix))] + suffix)
	}
	n[kind+":"+strings.ToLower(name)] = title
	return name
}

// slug keeps ASCII letters and digits, with one of "-_." between their runs.
func slug(text string) string {
	var out []byte
	var gap byte
	for _, c := range []byte(text) {
		switch {
		case 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9':
			if gap != 0 && len(out) > 0 {
				out = append(out, gap)
			}
			out, gap = append(out, c), 0
		case gap == 0 && (c == '_' || c == '.'):
			gap = c
		default:
			gap = '-'
		}
	}
	return strings.TrimRight(string(out[:min(len(out), longestName)]), "-_.")
}

func tagOf(text string) string {
	return strings.NewReplacer("_", "-", ".", "-").Replace(strings.ToLower(slug(text)))
}

// ownerRef turns the first owner, as CODEOWNERS or a deed writes it, into a reference to a group or a user.
func ownerRef(owners []string) string {
	if len(owners) == 0 {
		return unknown
	}
	owner, kind := owners[0], ""
	if at := strings.LastIndexByte(owner, '/'); at >= 0 {
		owner = owner[at+1:]
	} else if mailbox, handle, isPerson := strings.Cut(owner, "@"); isPerson {
		owner, kind = cmp.Or(mailbox, handle), "user:"
	}
	return kind + cmp.Or(slug(owner), unknown)
}
