package mapdb

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/cespare/xxhash/v2"

	"estate/ladder/graph"
)

// layoutVersion rises whenever the keys or the meaning of a value change.
const layoutVersion = 2

// The store is one bucket. Every service has one value under each prefix, so a
// key that cannot be found is damage, never an empty answer.
const (
	bucketName = "map"

	keyEstate  = "estate" // the graph without services and edges
	keyNames   = "names"
	keyWeak    = "weak"
	keyHistory = "history"

	prefixService   = "s/"
	prefixEndpoints = "e/"
	prefixInbound   = "i/"
	prefixQuestions = "q/"

	recordsPerService = 4
)

// key spells a name as JSON gives it back, with bytes that are not UTF-8 replaced.
func key(prefix, name string) string { return prefix + string([]rune(name)) }

const checksumSize = 8

// checksum covers the key too, so a value found under the wrong key is noticed.
func checksum(key string, value []byte) uint64 { return xxhash.Sum64String(key) ^ xxhash.Sum64(value) }

func withChecksum(key string, value []byte) []byte {
	return binary.LittleEndian.AppendUint64(value, checksum(key, value))
}

func withoutChecksum(key string, stored []byte) (value []byte, ok bool) {
	end := len(stored) - checksumSize
	if end < 0 {
		return nil, false
	}
	return stored[:end], binary.LittleEndian.Uint64(stored[end:]) == checksum(key, stored[:end])
}

// Inbound edges are stored as a mark and a line of JSON each, so that a query
// for one route of a much-used service decodes only the edges that may matter.
const (
	markRouted   = '=' // every call has a route
	markUnrouted = '?'
)

func encodeInbound(edges []graph.Edge) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	for i := range edges {
		mark, calls := byte(markRouted), edges[i].Calls
		if len(calls) == 0 || slices.ContainsFunc(calls, func(c graph.Call) bool { return c.Route == "" }) {
			mark = markUnrouted
		}
		out.WriteByte(mark)
		if err := encoder.Encode(&edges[i]); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func decodeInbound(value []byte, routes []string) ([]graph.Edge, error) {
	quoted := make([][]byte, len(routes))
	for i, route := range routes {
		quoted[i], _ = json.Marshal(route) // a string always encodes
	}
	var edges []graph.Edge
	for line := range bytes.Lines(value) {
		mentioned := func(route []byte) bool { return bytes.Contains(line, route) }
		if len(routes) > 0 && line[0] == markRouted && !slices.ContainsFunc(quoted, mentioned) {
			continue
		}
		edges = append(edges, graph.Edge{})
		if err := json.Unmarshal(line[1:], &edges[len(edges)-1]); err != nil {
			return nil, err
		}
	}
	return edges, nil
}
