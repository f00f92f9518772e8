package source

import (
	"slices"
	"strings"
)

// lines turns offsets into line numbers.
type lines struct {
	// ends holds the offset at which each line ends, and last is the index of the line last asked for.
	ends []int32
	last int
}

func (l *lines) start(text string) {
	l.ends, l.last = l.ends[:0], 0
	for at := 0; at <= len(text); at++ {
		size := strings.IndexByte(text[at:], '\n')
		if size < 0 {
			size = len(text) - at
		}
		at += size
		l.ends = append(l.ends, int32(at))
	}
}

func (l *lines) at(offset int32) int32 {
	if offset > l.ends[l.last] || l.last > 0 && offset <= l.ends[l.last-1] {
		l.last, _ = slices.BinarySearch(l.ends[:len(l.ends)-1], offset)
	}
	return int32(l.last + 1)
}
