package content

import (
	"encoding/json"
	"strconv"
	"strings"
)

// pool is a list that holds each value once.
type pool[T any] struct {
	encoded []string
	at      map[string]int
}

func (p *pool[T]) add(value T) int {
	encoded, _ := json.Marshal(value) // plain data always encodes
	at, isKnown := p.at[string(encoded)]
	if !isKnown {
		if p.at == nil {
			p.at = map[string]int{}
		}
		at, p.encoded = len(p.encoded), append(p.encoded, string(encoded))
		p.at[p.encoded[at]] = at
	}
	return at
}

func (p *pool[T]) MarshalJSON() ([]byte, error) {
	return []byte("[" + strings.Join(p.encoded, ",") + "]"), nil
}

// place is evidence with the index of its file for the path, as in "12:40".
type place string

func (b *builder) place(evidence string) place {
	file, line := evidence, ""
	if at := strings.LastIndexByte(evidence, ':'); at >= 0 && at+1 < len(evidence) && strings.Trim(evidence[at+1:], "0123456789") == "" {
		file, line = evidence[:at], evidence[at:]
	}
	return place(strconv.Itoa(b.Files.add(file)) + line)
}

func (b *builder) places(evidence ...string) []place {
	places := make([]place, 0, len(evidence))
	for _, line := range evidence {
		if line != "" {
			places = append(places, b.place(line))
		}
	}
	return places
}
