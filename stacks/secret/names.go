package secret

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

// mayBeSecret looks for the first three letters of the words that afterWord knows.
func mayBeSecret(name string) bool {
	var last uint32
	for i := range len(name) {
		switch last = (last<<8 | uint32(name[i]|0x20)) & 0xffffff; last {
		case 'p'<<16 | 'a'<<8 | 's', 'p'<<16 | 'w'<<8 | 'd', 's'<<16 | 'e'<<8 | 'c', 't'<<16 | 'o'<<8 | 'k', 'k'<<16 | 'e'<<8 | 'y',
			'c'<<16 | 'r'<<8 | 'e', 'a'<<16 | 'u'<<8 | 't', 's'<<16 | 'a'<<8 | 'l', 'b'<<16 | 'e'<<8 | 'a':
			return true
		}
	}
	return false
}

func afterWord(sofar naming, previous, word []byte) naming {
	switch string(word) {
	case "pass":
		if string(previous) == "proxy" || string(previous) == "grpc" || string(previous) == "fastcgi" || string(previous) == "uwsgi" {
			return plainName
		}
		return secretName
	case "pwd", "passphrase", "passcode", "credential", "credentials", "creds", "authorization", "salt", "bearer", "secrets",
		"apikey", "accesskey", "secretkey", "privatekey", "authkey", "appkey", "masterkey", "requirepass", "masterauth", "dbpass", "storepass", "keypass":
		return secretName
	case "auth":
		return keyName
	case "key", "keys":
		return keyAfter(previous)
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
		"license", "licence", "account", "subscription", "shared", "hmac", "jwt", "aes", "ssh", "deploy", "admin", "consumer", "token", "security":
		return secretName
	case "routing", "route", "binding", "partition", "cache", "sort", "primary", "foreign", "topic", "queue", "event", "message", "config",
		"configuration", "property", "setting", "settings", "section", "url", "uri", "host", "path", "endpoint", "env", "public", "idempotency":
		return plainName
	}
	return keyName
}
