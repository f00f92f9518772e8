package words

import (
	"slices"
	"strings"
)

const (
	// Roles say what kind of program a service is, not which.
	Roles Set = " service services svc srv api server backend microservice ms app "
	// Addresses end the name of a variable that holds an address.
	Addresses Set = " url uri urls host hostname addr address endpoint base baseurl baseuri basepath origin root domain fqdn upstream target "

	// filler surrounds the name of a service in the name of a variable.
	filler = Roles + Addresses + "port path prefix location client clients http https grpc rest rpc internal external private remote " +
		"public next nuxt vite react vue expo ng gatsby env config settings default local dev prod production the my get v1 v2 v3 0 1 "
)

// Stems returns the folded names that a variable could give its target, the
// longest first: PAYMENTS_API_URL gives paymentsapiurl, paymentsapi and payments.
// Only filler is dropped, and the leading sections of a dotted key.
func Stems(variable string) []string {
	var stems []string
	for _, list := range tails(variable) {
		first, last := 0, len(list)
		for first < last && filler.Has(list[first]) {
			first++
		}
		for last > first && filler.Has(list[last-1]) {
			last--
		}
		if first == last {
			// All is filler, but a service may still be called backend or public-api.
			for last = len(list); last > 0 && Addresses.Has(list[last-1]); {
				last--
			}
			first = last - 1
		}
		for start := 0; start <= first; start++ {
			for end := len(list); end >= last; end-- {
				stems = append(stems, strings.Join(list[start:end], ""))
			}
		}
	}
	slices.SortStableFunc(stems, func(a, b string) int { return len(b) - len(a) })
	return slices.Compact(stems)
}

// LooseStems returns every run of a variable's words, the longest first. They are hints only.
func LooseStems(variable string) []string {
	list := Split(variable)
	list = list[max(0, len(list)-maxWords):]
	var stems []string
	for length := len(list); length > 0; length-- {
		for start := 0; start+length <= len(list); start++ {
			if run := list[start : start+length]; !Addresses.HasAny(run) {
				stems = append(stems, strings.Join(run, ""))
			}
		}
	}
	return stems
}

// IsGeneric says whether a variable's name, like API_BASE_URL, could be that of any address.
func IsGeneric(variable string) bool {
	return !slices.ContainsFunc(Split(variable), func(word string) bool { return !filler.Has(word) && word != "gateway" })
}

const maxWords = 10

// tails returns the words of a key from each of its sections on.
func tails(key string) [][]string {
	sections := strings.FieldsFunc(strings.ReplaceAll(key, "__", "."), func(r rune) bool { return r == '.' || r == ':' })
	var found [][]string
	var list []string
	for _, section := range slices.Backward(sections) {
		if list = append(Split(section), list...); len(list) > maxWords {
			break
		}
		found = append(found, list)
	}
	return found
}
