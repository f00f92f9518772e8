package signal

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"
)

// Sense is what the words of a name suggest that it holds or does. It is evidence where a value cannot be followed.
type Sense uint32

// The senses of a name.
const (
	// SenseAddress is a whole address or its start.
	SenseAddress Sense = 1 << iota
	// SensePath is a path or a part of one.
	SensePath
	// SenseTopic is a topic, queue or the like.
	SenseTopic
	// SenseClient is something that calls are made on.
	SenseClient
	// SenseRouter is something that routes are added to.
	SenseRouter
	// SenseConfig is a holder of settings.
	SenseConfig
	// SenseMethod is an HTTP verb.
	SenseMethod
	// SenseSend is a function that sends a request.
	SenseSend
	// SenseMessage is a function that sends or receives messages.
	SenseMessage
	// SenseLink is an address that a browser is sent to, or comes from.
	SenseLink
	// SenseSignIn is a function that is given credentials.
	SenseSignIn
	// SenseQuery is what follows a path.
	SenseQuery
	// SenseSegment is a piece of a path that says which route is meant, and so is no parameter.
	SenseSegment
	// SenseConversion is a function that gives the same value in another form.
	SenseConversion
	// SenseBuilder is a function that joins its arguments to an address, and SenseCheck one that only looks at an address.
	SenseBuilder
	SenseCheck
	// SenseSame is a method that gives its receiver again.
	SenseSame
	// SenseInvoke is the method that runs when an object is called.
	SenseInvoke
	// SenseSure is added by a word that is seldom used for anything else, as "url" is and "base" is not.
	SenseSure

	// SenseLocator is any part of what names a target.
	SenseLocator = SenseAddress | SensePath | SenseTopic
	// SenseCommon are the senses of words that any text may have.
	SenseCommon = SenseQuery | SenseSegment | SenseConversion | SenseCheck | SenseSame | SenseInvoke
)

// Lexicon is the words section of a profile: the words that give a name each sense.
type Lexicon struct {
	Address, Path, Topic, Client, Router, Config, Method, Send, Message, Link, SignIn []string
	Query, Segment, Conversion, Builder, Check, Same, Invoke                          []string
	// Loose are those among them that are often used for other things.
	Loose []string
}

// LongestWord bounds the length of a word that has a sense.
const LongestWord = 24

var (
	learning sync.Mutex
	senses   atomic.Pointer[knownWords]
)

type knownWords struct {
	senses map[string]Sense
	// sieve is set at the mark of each. Most words have no sense, and it spares them the map.
	sieve [1 << 12]bool
}

// markOf is the same for a word in any letter case.
func markOf(word string) (mark uint32) {
	for i := range len(word) {
		mark = mark*31 + uint32(word[i]|0x20)
	}
	return mark * 0x9e3779b1 >> 20
}

// Learn adds words to those that the process knows. Names are weighed at every stage, so no one of them holds the words.
func Learn(v Lexicon) {
	learning.Lock()
	defer learning.Unlock()
	known := map[string]Sense{}
	if before := senses.Load(); before != nil {
		maps.Copy(known, before.senses)
	}
	for sense, words := range v.bySense() {
		for _, word := range words {
			known[strings.ToLower(word)] |= sense
		}
	}
	for _, word := range v.Loose {
		known[strings.ToLower(word)] &^= SenseSure
	}
	all := &knownWords{senses: known}
	for word := range known {
		all.sieve[markOf(word)] = true
	}
	senses.Store(all)
}

func (v Lexicon) bySense() map[Sense][]string {
	return map[Sense][]string{
		SenseAddress | SenseSure: v.Address, SensePath: v.Path, SenseTopic | SenseSure: v.Topic, SenseClient | SenseSure: v.Client,
		SenseRouter | SenseSure: v.Router, SenseConfig: v.Config, SenseMethod: v.Method, SenseSend | SenseSure: v.Send,
		SenseMessage | SenseSure: v.Message, SenseLink: v.Link, SenseSignIn: v.SignIn, SenseQuery: v.Query, SenseSegment: v.Segment,
		SenseConversion: v.Conversion, SenseBuilder: v.Builder, SenseCheck: v.Check, SenseSame: v.Same, SenseInvoke: v.Invoke,
	}
}

// Misfit returns a word that no name could be split into, if there is one.
func (v Lexicon) Misfit() (string, bool) {
	first, found := "", false
	for _, words := range v.bySense() {
		for _, word := range words {
			isWord := word != "" && len(word) <= LongestWord && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz") == ""
			if !isWord && (!found || word < first) {
				first, found = word, true
			}
		}
	}
	return first, found
}

// SenseOf returns the senses of all the words in name.
func SenseOf(name string) Sense {
	known := senses.Load()
	if known == nil {
		return 0
	}
	var sense Sense
	// A route's id is no route.
	isID := false
	var lower [LongestWord]byte
	for word := range Words(name) {
		if len(word) > len(lower) {
			continue
		}
		if isID = len(word) == 2 && word[0]|0x20 == 'i' && word[1]|0x20 == 'd'; !known.sieve[markOf(word)] {
			continue
		}
		for i := range len(word) {
			lower[i] = word[i] | 0x20
		}
		sense |= known.senses[string(lower[:len(word)])]
	}
	if isID {
		return sense &^ (SenseAddress | SensePath | SenseClient)
	}
	return sense
}

// SenseOfWhole returns the senses of a name taken as one word.
func SenseOfWhole(name string) Sense {
	return SenseOf(strings.ToLower(strings.ReplaceAll(name, "_", "")))
}

// SenseOfFirst returns the senses of a name's first word, which says what a function does.
func SenseOfFirst(name string) Sense {
	for word := range Words(name) {
		return SenseOf(word)
	}
	return 0
}
