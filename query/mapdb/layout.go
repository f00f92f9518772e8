package mapdb

import (
	"encoding/binary"
	"slices"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"

	"estate/index/codec"
	"estate/ladder/graph"
)

// layoutVersion rises whenever the keys or the meaning of a value change.
const layoutVersion = 6

// layout also changes with the stored types: the values hold no names, so a map written with others would be misread.
func layout() uint64 {
	type values struct {
		graph.Graph
		History
		Name
		Brief
		Unplaced
		inboundEdge
	}
	return layoutVersion ^ codec.Shape[values]()
}

// The store is one bucket. Every service has one value under each prefix, so a
// key that cannot be found is damage, never an empty answer.
const (
	bucketName = "map"

	keyEstate   = "estate" // the graph without services and edges
	keyNames    = "names"
	keyWeak     = "weak"
	keyPartial  = "partial"
	keyUnplaced = "unplaced"
	keyRules    = "rules"
	keyHistory  = "history"

	prefixService   = "s/"
	prefixBrief     = "b/"
	prefixEndpoints = "e/"
	prefixInbound   = "i/"
	prefixQuestions = "q/"
	prefixGaps      = "g/"

	recordsPerService = 6
)

// key spells a name as the map gives it back, with bytes that are not UTF-8 replaced.
func key(prefix, name string) string { return prefix + codec.Mended(name) }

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

func encodeValue[T any](value T) []byte { return codec.AppendMended(nil, &value) }

// decodeValue keeps no reference to data, which lies in the mapped file.
func decodeValue[T any](data []byte) (value T, err error) {
	if codec.DecodeInto(&value, string(data)) != nil {
		err = ErrDamaged
	}
	return value, err
}

// An inboundEdge is stored encoded, so that a query for one route of a much-used service decodes only the edges that may matter.
type inboundEdge struct {
	// Routes has a line end before and after each that a call reaches. It is empty if some call reaches none.
	Routes string
	Edge   string
}

func encodeInbound(edges []graph.Edge) []byte {
	stored := make([]inboundEdge, len(edges))
	for i := range edges {
		stored[i] = inboundEdge{codec.Mended(routesOf(edges[i].Calls)), string(encodeValue(edges[i]))}
	}
	return codec.Append(nil, &stored)
}

func routesOf(calls []graph.Call) string {
	var routes []string
	for _, call := range calls {
		if call.Route == "" {
			return ""
		}
		routes = append(routes, call.Route)
	}
	if routes == nil {
		return ""
	}
	slices.Sort(routes)
	return "\n" + strings.Join(slices.Compact(routes), "\n") + "\n"
}

func decodeInbound(value []byte, routes []string) ([]graph.Edge, error) {
	// Only the edges that are wanted are copied out of the mapped file.
	stored, err := codec.Decode[[]inboundEdge](unsafe.String(unsafe.SliceData(value), len(value)))
	if err != nil {
		return nil, ErrDamaged
	}
	lines := make([]string, len(routes))
	for i, route := range routes {
		lines[i] = "\n" + route + "\n"
	}
	wanted := slices.DeleteFunc(*stored, func(e inboundEdge) bool {
		reached := func(line string) bool { return strings.Contains(e.Routes, line) }
		return len(routes) > 0 && e.Routes != "" && !slices.ContainsFunc(lines, reached)
	})
	edges := slices.Grow([]graph.Edge(nil), len(wanted))[:len(wanted)]
	for i, e := range wanted {
		if codec.DecodeInto(&edges[i], strings.Clone(e.Edge)) != nil {
			return nil, ErrDamaged
		}
	}
	return edges, nil
}
