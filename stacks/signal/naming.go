package signal

import (
	"iter"
	"strings"
)

// Sense is what the words of a name suggest that it holds. People name things
// much alike in every language, and that decides what is worth keeping.
type Sense uint16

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
	// SenseSure is added by a word that is seldom used for anything else, as "url" is and "path" is not.
	SenseSure

	// SenseLocator is any part of what names a target.
	SenseLocator = SenseAddress | SensePath | SenseTopic
)

// SenseOf returns the senses of all the words in name.
func SenseOf(name string) Sense {
	var sense Sense
	// A route's id is no route.
	isID := false
	var lower [16]byte
	for word := range Words(name) {
		if len(word) > len(lower) {
			continue
		}
		for i := range len(word) {
			lower[i] = word[i] | 0x20
		}
		sense |= senseOfWord(lower[:len(word)])
		isID = len(word) == 2 && lower[0] == 'i' && lower[1] == 'd'
	}
	if isID {
		return sense &^ (SenseAddress | SensePath | SenseClient)
	}
	return sense
}

func senseOfWord(word []byte) Sense {
	switch string(word) {
	case "url", "urls", "uri", "uris", "baseurl", "baseuri", "urljoin", "href", "host", "hosts", "hostname", "addr", "upstream", "dsn", "brokers":
		return SenseAddress | SenseSure
	case "address", "base", "server", "servers", "domain", "backend", "port", "target", "origin", "origins":
		return SenseAddress
	case "endpoint", "endpoints":
		return SenseAddress | SensePath | SenseSure
	case "path", "paths", "pathname", "basepath", "route", "prefix", "suffix", "resource", "segments":
		return SensePath
	case "topic", "topics", "queue", "queues", "exchange", "routing", "arn":
		return SenseTopic | SenseSure
	case "subject", "destination", "bucket", "channel", "channels", "binding":
		return SenseTopic
	case "client", "clients", "stub", "api", "apis", "sdk", "http", "https", "rest", "grpc", "rpc", "axios", "requester", "conn", "apiclient":
		return SenseClient | SenseSure
	case "router", "routes", "mux", "blueprint":
		return SenseRouter | SenseSure
	case "config", "configs", "configuration", "conf", "cfg", "settings", "properties", "env", "environ", "environment", "getenv":
		return SenseConfig
	case "method", "verb":
		return SenseMethod
	case "request", "fetch", "ajax":
		return SenseSend | SenseSure
	case "publish", "subscribe", "consume", "produce", "enqueue", "emit", "listen", "producer", "consumer", "publisher", "subscriber",
		"rabbit", "rabbitmq", "amqp", "kafka", "nats", "sqs", "sns":
		return SenseMessage | SenseSure
	case "login", "signin", "sign", "auth", "authenticate", "connect", "bind", "hash", "encrypt", "decrypt", "verify", "compare", "equals":
		return SenseSignIn
	case "redirect", "callback", "cors", "link", "links":
		return SenseLink
	}
	return 0
}

// Words yields the runs of letters in a name, split where their case changes:
// "getHTTPBase_url" has get, HTTP, Base and url.
func Words(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(name); {
			start := i
			for i < len(name) && isUpper(name[i]) {
				i++
			}
			plural := i < len(name) && name[i] == 's' && (i+1 == len(name) || !isLower(name[i+1]))
			if i-start > 1 && i < len(name) && isLower(name[i]) && !plural {
				i--
			} else {
				for i < len(name) && isLower(name[i]) {
					i++
				}
			}
			if i == start {
				i++
			} else if !yield(name[start:i]) {
				return
			}
		}
	}
}

// LastWord returns the last of a name's Words, which says what the thing is.
func LastWord(name string) (last string) {
	for word := range Words(name) {
		last = word
	}
	return last
}

// SendsMessage accepts names such as sendMessage and SendEventAsync, whose words say little one by one.
func SendsMessage(name string) bool {
	return len(name) > len("send") && strings.EqualFold(name[:len("send")], "send") && (strings.Contains(name, "essage") || strings.Contains(name, "vent"))
}

// IsShouted says whether name is written like an environment variable.
func IsShouted(name string) bool {
	for i := range len(name) {
		if c := name[i]; !isUpper(c) && c != '_' && (c < '0' || c > '9') {
			return false
		}
	}
	return len(name) > 2 && isUpper(name[0])
}

// Verb returns the HTTP verb that word spells in any letter case, or "".
func Verb(word string) string {
	for _, verb := range [...]string{"GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS"} {
		same := len(word) == len(verb)
		for i := 0; same && i < len(verb); i++ {
			same = word[i]&^0x20 == verb[i]
		}
		if same {
			return verb
		}
	}
	return ""
}

// VerbIn returns the first of the words in name that is an HTTP verb, or "".
func VerbIn(name string) string {
	for word := range Words(name) {
		if verb := Verb(word); verb != "" {
			return verb
		}
	}
	return ""
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
