package secret

import "strings"

// naming is what a name says of the value bound to it.
type naming uint8

const (
	plainName naming = iota
	// keyName ends in "key" with nothing to say whether it opens a lock or a map.
	keyName
	secretName
)

// Named reports whether a value bound to name is a password, key or token.
func Named(name string) bool { return nameOf(name) != plainName }

// nameOf reads a name word by word; the last word that matters decides, so TOKEN_URL names an address.
func nameOf(name string) naming {
	if !mayBeSecret(name) {
		return plainName
	}
	var buffers [2][24]byte
	var previous []byte
	result := plainName
	for i, turn := 0, 0; i < len(name); {
		if !isAlnum(name[i]) || isDigit(name[i]) {
			i++
			continue
		}
		end := wordEnd(name, i)
		tail := name[max(i, end-len(buffers[0])):end]
		word := buffers[turn][:len(tail)]
		for j := range word {
			word[j] = tail[j] | 0x20
		}
		result = afterWord(result, previous, word)
		previous, i, turn = word, end, 1-turn
	}
	return result
}

// Each beginning of a word that afterWord knows has three bits, one for each of its letters.
const (
	pas = 1 << (3 * iota)
	pwd
	sec
	tok
	key
	cre
	aut
	sal
	bea
	firstLetters = pas | pwd | sec | tok | key | cre | aut | sal | bea
)

// placesOf has the bits of the places where a letter stands in those beginnings.
var placesOf = [256]uint32{
	'a': pas<<1 | aut | sal<<1 | bea<<2, 'b': bea, 'c': sec<<2 | cre, 'd': pwd << 2, 'e': sec<<1 | key<<1 | cre<<2 | bea<<1,
	'k': tok<<2 | key, 'l': sal << 2, 'o': tok << 1, 'p': pas | pwd, 'r': cre << 1, 's': pas<<2 | sec | sal,
	't': tok | aut<<2, 'u': aut << 1, 'w': pwd << 1, 'y': key << 2,
}

// mayBeSecret looks for all the beginnings at once, without a branch: a bit moves up while its letters follow.
func mayBeSecret(name string) bool {
	var matched, reached uint32
	for i := range len(name) {
		matched = (matched<<1 | firstLetters) & placesOf[name[i]|0x20]
		reached |= matched
	}
	return reached&(firstLetters<<2|pwd<<1) != 0 // "pw" is enough.
}

func afterWord(sofar naming, previous, word []byte) naming {
	switch string(word) {
	case "pass":
		if string(previous) == "proxy" || string(previous) == "grpc" || string(previous) == "fastcgi" || string(previous) == "uwsgi" {
			return plainName
		}
		return secretName
	case "pw", "pwd", "passphrase", "passcode", "credential", "credentials", "creds", "authorization", "salt", "bearer", "secrets",
		"passwords", "apikey", "apikeys", "accesskey", "secretkey", "privatekey", "authkey", "appkey", "masterkey",
		"requirepass", "masterauth", "dbpass", "storepass", "keypass":
		return secretName
	case "auth":
		return keyName
	case "key", "keys":
		return keyAfter(previous)
	case "tokens":
		// Alone it is as often a count or a route.
		if keyAfter(previous) == secretName {
			return secretName
		}
	case "value", "val", "base", "b", "hex", "string", "str", "data", "text", "plain", "raw", "encoded", "hash", "default", "old", "new", "v",
		"prod", "production", "live", "staging", "stage", "dev", "test", "local", "primary", "secondary", "confirmation", "admin", "root":
		return sofar
	}
	for _, ending := range [...]string{"password", "passwd", "secret", "token"} {
		if len(word) >= len(ending) && string(word[len(word)-len(ending):]) == ending {
			return secretName
		}
	}
	return plainName
}

func keyAfter(previous []byte) naming {
	switch string(previous) {
	case "api", "access", "secret", "private", "auth", "app", "application", "master", "signing", "sign", "encryption", "encrypt", "crypto",
		"license", "licence", "account", "subscription", "shared", "hmac", "jwt", "aes",
		"ssh", "deploy", "admin", "consumer", "token", "security":
		return secretName
	case "routing", "route", "binding", "partition", "cache", "sort", "primary", "foreign", "topic", "queue", "event", "message", "config",
		"configuration", "property", "setting", "settings", "section", "url", "uri", "host", "path", "endpoint", "env", "public", "idempotency":
		return plainName
	}
	return keyName
}

// longestName bounds the look back from a separator.
const longestName = 80

// nameBefore returns the name that stands before the separator at i, past any quote or bracket.
func nameBefore(text string, i int) string {
	floor := max(0, i-longestName)
	for i > floor && strings.IndexByte(" \t\"'`]\\", text[i-1]) >= 0 {
		i--
	}
	start := i
	for start > floor && (isAlnum(text[start-1]) || strings.IndexByte("_-.", text[start-1]) >= 0) {
		start--
	}
	return text[start:i]
}

// namesPlace reports whether a value bound to name says where something is, so that the map needs it even if it is generated.
func namesPlace(name string) bool {
	name = strings.TrimSuffix(strings.TrimRight(strings.TrimSuffix(strings.ToLower(name), "name"), "_-. "), "s")
	return hasAnySuffix(name, "host", "server", "database", "db", "catalog", "bucket", "topic", "queue")
}
