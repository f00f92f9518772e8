package messaging

import (
	"slices"
	"strings"

	"estate/ladder/route"
)

// anyTopic is near every key.
const anyTopic = "*"

// shelves hold groups of publishers by the words of their keys before any wildcard,
// so that a subscription is not compared with every key on an exchange.
type shelves map[stem]*shelf

// stem is a group, and the first words of a key with a dot after each.
type stem struct{ group, words string }

// shelf holds the publishers whose keys start with its stem, and, as open, those in which a wildcard comes next.
type shelf struct{ all, open []shelved }

type shelved struct {
	*end
	order int
}

// stemsOf returns the stems of a key from the empty one to the longest, and whether a wildcard follows that.
func stemsOf(group, key string) (stems []stem, open bool) {
	stems = []stem{{group, ""}}
	for word := range strings.FieldsFuncSeq(key, endsLevel) {
		if route.IsTopicPattern(word) {
			return stems, true
		}
		stems = append(stems, stem{group, stems[len(stems)-1].words + word + "."})
	}
	return stems, false
}

func (s shelves) add(group, key string, publisher *end) {
	stems, open := stemsOf(group, key)
	item := shelved{publisher, len(s.at(stems[0]).all)}
	for i, stem := range stems {
		on := s.at(stem)
		if on.all = append(on.all, item); open && i == len(stems)-1 {
			on.open = append(on.open, item)
		}
	}
}

func (s shelves) at(stem stem) *shelf {
	if s[stem] == nil {
		s[stem] = &shelf{}
	}
	return s[stem]
}

// near returns the publishers of a group whose keys may fit a pattern, in the order in which they were added.
func (s shelves) near(group, pattern string) []*end {
	if s[stem{group, ""}] == nil {
		return nil
	}
	var found []shelved
	stems, _ := stemsOf(group, pattern)
	for i, stem := range stems {
		if on := s[stem]; on != nil && i == len(stems)-1 {
			found = append(found, on.all...)
		} else if on != nil {
			found = append(found, on.open...)
		}
	}
	return inOrder(found)
}

func endsLevel(r rune) bool { return r == '.' || r == '/' }

// keyWords holds groups of publishers by each word of their keys. One whose key has a wildcard is under "" alone.
type keyWords struct {
	holding map[stem][]shelved
	count   int
}

func (k *keyWords) add(group, key string, publisher *end) {
	all := strings.FieldsFunc(key, endsLevel)
	if k.count++; slices.ContainsFunc(all, route.IsTopicPattern) {
		all = []string{""}
	}
	slices.Sort(all)
	for _, word := range slices.Compact(all) {
		k.holding[stem{group, word}] = append(k.holding[stem{group, word}], shelved{publisher, k.count})
	}
}

// near returns those that may have the rarest word of a pattern, if that starts with a wildcard and has a word.
func (k *keyWords) near(group, pattern string) (publishers []*end, isNarrowed bool) {
	all := strings.FieldsFunc(pattern, endsLevel)
	if len(all) == 0 || !route.IsTopicPattern(all[0]) {
		return nil, false
	}
	if all = slices.DeleteFunc(all, route.IsTopicPattern); len(all) == 0 {
		return nil, false
	}
	rarest := slices.MinFunc(all, func(a, b string) int { return len(k.holding[stem{group, a}]) - len(k.holding[stem{group, b}]) })
	return inOrder(slices.Concat(k.holding[stem{group, rarest}], k.holding[stem{group, ""}])), true
}

func inOrder(found []shelved) []*end {
	slices.SortFunc(found, func(a, b shelved) int { return a.order - b.order })
	publishers := make([]*end, len(found))
	for i, item := range found {
		publishers[i] = item.end
	}
	return publishers
}
