package signal

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"
)

// Mentions is a compact set of the names that a file calls or refers to as members.
type Mentions []byte

// Mention stands for a name, whatever its letter case. Two names may share one,
// which at worst makes an unused wrapper look used.
type Mention uint32

const mentionBits = 20

// ShortestMention is the length under which a name is not recorded, and counts as mentioned everywhere.
const ShortestMention = 5

// MentionOf returns the Mention of a name in lower case.
func MentionOf(lower string) Mention {
	return Mention(xxhash.Sum64String(lower) >> (64 - mentionBits))
}

// PackMentions sorts list in place and stores the gaps between its members.
func PackMentions(list []Mention) Mentions {
	slices.Sort(list)
	packed := make(Mentions, 0, 3*len(list))
	var last Mention
	for _, mention := range list {
		packed = binary.AppendUvarint(packed, uint64(mention-last))
		last = mention
	}
	return packed
}

// All yields the members in order.
func (m Mentions) All() iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		var last Mention
		for rest := m; len(rest) > 0; {
			gap, size := binary.Uvarint(rest)
			if last += Mention(gap); size <= 0 || !yield(last) {
				return
			}
			rest = rest[size:]
		}
	}
}
