package secret

import "strings"

// Text is told from words by what it costs to write: as words in camelCase, with the odd number and abbreviation,
// or as characters drawn evenly from an alphabet. Costs are in tenths of a bit.
const (
	bit = 10
	// generatedAbove is how much more a piece must cost as words for it to be dropped.
	generatedAbove = 16 * bit
	// doubtfulAbove is the same for a piece that stands next to a dropped one.
	doubtfulAbove = 6 * bit
	// shortestGenerated is the least length at which chance can be told from an abbreviation.
	shortestGenerated = 8
	// shortestInOneCase is the same for letters alone, which are given the benefit of the doubt: CUSTMSTR, bezwzgledny.
	shortestInOneCase = 14
	// longestNumber is the length of a cloud account's id.
	longestNumber = 12
	// longestAbbreviation is the most letters that need not be spoken.
	longestAbbreviation = 4

	// scrapCost is for a few letters that are no word, and oddCaseCost for a word that camelCase would write otherwise.
	scrapCost, oddCaseCost = 3 * bit, 3 * bit

	digitCost, hexCost, letterCost, letterOrDigitCost, eitherCaseCost, alnumCost = 33, 40, 47, 52, 57, 60
)

// letterPairs has a row for each letter, and in it the bits, in hex, that each letter or the word's end costs after that one.
// They are counted from identifiers, and from text in the languages that are written in Latin letters.
const letterPairs = "" +
	"754497585763538593435688674" + // a
	"3778399736a37748c4564baa6b4" + // b
	"3b6a3ac348459829c57359bc774" + // c
	"3786297738967748c5575898682" + // d
	"575466686864537683348676873" + // e
	"39b834882885873cc4654bac6c4" + // f
	"3888285547857549b457489b7a2" + // g
	"2887299a38867639a574588c7c3" + // h
	"5645465887645246954385a8964" + // i
	"2c8628bc5a7886368947386c9b4" + // j
	"3787287838768638c645577c792" + // k
	"3785287937847747c955579c5c3" + // l
	"25882b98398758449858599c7b3" + // m
	"4954463847778658a84357bb693" + // n
	"665476586764426593454558874" + // o
	"3a8739864a849834c3655a9c7c4" + // p
	"4c987cbb49c4995899541c9c6c3" + // q
	"3865276939675648b644569a583" + // r
	"4a583895495677558943588c772" + // s
	"3968299539878848c455588a573" + // t
	"5555476857644374b33378a8874" + // u
	"29782b9c2a97774ac76769bc794" + // v
	"29773c843c978448c5478b6c5a3" + // w
	"484937a738c76953c8626a957c3" + // x
	"57665678686554547545787b771" + // y
	"27862c863a777648c787678c664" + // z
	"45444555465545548434556987c" // the start

const wordEdge = 26

func pairCost(first, second byte) int {
	digit := letterPairs[int(first)*(wordEdge+1)+int(second)]
	return int(digit&0xf+digit>>6*9) * bit
}

func wordCost(word string) (cost int) {
	previous := byte(wordEdge)
	for i := range len(word) {
		letter := word[i] | 0x20 - 'a'
		cost, previous = cost+pairCost(previous, letter), letter
	}
	if cost += pairCost(previous, wordEdge); len(word) <= longestAbbreviation {
		return min(cost, 3*bit+letterCost*len(word))
	}
	return cost
}

// drawnCost is what a character costs in the least alphabet that holds a run of letters and digits.
func drawnCost(run string) int {
	var lower, upper, digit, pastHex bool
	for i := range len(run) {
		c := run[i]
		lower, upper, digit, pastHex = lower || isLower(c), upper || isUpper(c), digit || isDigit(c), pastHex || c|0x20 > 'f'
	}
	switch {
	case lower && upper && digit:
		return alnumCost
	case lower && upper:
		return eitherCaseCost
	case !lower && !upper:
		return digitCost
	case !digit:
		return letterCost
	case pastHex:
		return letterOrDigitCost
	}
	return hexCost
}

// nextChunk reads the word or number at i in a run of letters and digits.
func nextChunk(run string, i int, eitherCase bool) (end, cost int) {
	if i > 0 {
		cost = 2 * bit
	}
	if isDigit(run[i]) {
		for end = i; end < len(run) && isDigit(run[end]); {
			end++
		}
		if end-i > longestNumber {
			cost += 2 * generatedAbove
		} else if end-i < len(run) {
			cost += 3 * bit
		}
		return end, cost + digitCost*(end-i)
	}
	end = wordEnd(run, i)
	word := run[i:end]
	if (word == "v" || word == "V") && end < len(run) && isDigit(run[end]) {
		return end, cost + bit // A version.
	}
	if len(word) < len(run) && len(word) < longestAbbreviation && !speakable(word) {
		cost += scrapCost
	}
	if eitherCase && (isUpper(word[len(word)-1]) || i > 0 && isLower(word[0])) {
		cost += oddCaseCost
	}
	return end, cost + wordCost(word)
}

// disorder is how much more the worst stretch of a piece costs as words than as drawn characters.
// A short piece is given the benefit of the doubt. Letters outside ASCII are words, as are escapes such as %C3%A9.
func disorder(piece string) (worst int) {
	stretch, length := 0, 0
	for i := 0; i < len(piece); {
		if !isAlnum(piece[i]) {
			if piece[i] >= 0x80 {
				stretch, length = 0, 0
			} else if piece[i] == '%' && i+2 < len(piece) && strings.Trim(piece[i+1:i+3], "0123456789ABCDEFabcdef") == "" {
				i += 2
			}
			i++
			continue
		}
		start := i
		for i < len(piece) && isAlnum(piece[i]) {
			i++
		}
		run := piece[start:i]
		drawn := drawnCost(run)
		if len(run) < longestAbbreviation || len(run) == longestAbbreviation && drawn == letterOrDigitCost && isLower(run[0]) {
			continue // s3, 2fa and i18n say nothing either way.
		}
		if drawn == letterCost && len(run) < shortestInOneCase {
			drawn = eitherCaseCost - 1
		}
		for at := 0; at < len(run); {
			end, cost := nextChunk(run, at, drawn >= eitherCaseCost)
			if stretch, length = stretch+cost-drawn*(end-at), length+end-at; stretch <= 0 {
				stretch, length = 0, 0
			} else if length >= min(shortestGenerated, len(piece)) {
				worst = max(worst, stretch-2*bit*max(0, shortestPassword-len(piece)))
			}
			at = end
		}
	}
	return worst
}

// isWords reports whether a piece of text may be stored for its looks.
func isWords(piece string) bool {
	return len(piece) < shortestGenerated || disorder(piece) <= generatedAbove
}
