package gitdir

import (
	"encoding/binary"
	"iter"
)

// extension returns the content of one of the extensions that follow an index's entries.
func extension(data []byte, signature string) []byte {
	const headerSize = 8
	for len(data) >= headerSize {
		size := uint64(binary.BigEndian.Uint32(data[4:]))
		if size > uint64(len(data)-headerSize) {
			break
		}
		if string(data[:4]) == signature {
			return data[headerSize : headerSize+size]
		}
		data = data[headerSize+size:]
	}
	return nil
}

// setBits gives the positions below limit that are set in an EWAH bitmap. Each marker word stands for a run of
// words whose bits are all alike, and counts the words that follow it as they are.
func setBits(bitmap []byte, limit int) iter.Seq[int] {
	const headerSize, wordSize, wordBits = 8, 8, 64
	return func(yield func(int) bool) {
		if len(bitmap) < headerSize {
			return
		}
		words := bitmap[headerSize:]
		words = words[:min(uint64(len(words)), uint64(binary.BigEndian.Uint32(bitmap[4:]))*wordSize)]
		for at, literals := 0, uint64(0); len(words) >= wordSize && at < limit; words = words[wordSize:] {
			word, repeats := binary.BigEndian.Uint64(words), uint64(1)
			if literals > 0 {
				literals--
			} else {
				word, repeats, literals = -(word & 1), word>>1&0xffffffff, word>>33
			}
			for bit := uint64(0); bit < repeats*wordBits && at < limit; bit, at = bit+1, at+1 {
				if word>>(bit%wordBits)&1 == 1 && !yield(at) {
					return
				}
			}
		}
	}
}
