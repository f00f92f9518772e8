package route

import (
	"slices"
	"strings"
)

// Strength says how well a path identifies the service that answers it.
type Strength uint8

// The strengths, weakest first.
const (
	// Anonymous paths could be anyone's: /health, /api/{id}.
	Anonymous Strength = iota
	// Weak paths have one plain word: /orders.
	Weak
	// Distinct paths have a word and its setting, or a compound: /v1/orders, /print-jobs.
	Distinct
	// Strong paths have two words of their own: /orders/{id}/refunds.
	Strong
)

// StrengthOf judges a normalized path by its literal segments.
func StrengthOf(path string) Strength {
	telling, others, compound := 0, 0, false
	for segment := range strings.SplitSeq(withoutFormat(path), "/") {
		if segment == "" || strings.Contains(segment, "{") {
			continue
		}
		lower := strings.ToLower(segment)
		switch {
		case isPlumbing(lower) && telling == 0:
			return Anonymous
		case isPlumbing(lower) || isFraming(lower):
			others++
		default:
			telling++
			compound = compound || telling == 1 && (strings.ContainsAny(segment, "-_") || len(lower) == len(segment) && lower[1:] != segment[1:])
		}
	}
	switch {
	case telling == 0:
		return Anonymous
	case strings.HasSuffix(path, "...}") && telling == 1:
		return Weak
	case telling > 1:
		return Strong
	case others > 0 || compound:
		return Distinct
	}
	return Weak
}

// Telling returns the literal segments of a path that could tell one service from another, in lower case.
func Telling(path string) []string {
	var telling []string
	for segment := range strings.SplitSeq(strings.ToLower(withoutFormat(path)), "/") {
		if segment != "" && !strings.Contains(segment, "{") && !isPlumbing(segment) && !isFraming(segment) {
			telling = append(telling, segment)
		}
	}
	return telling
}

// IsPlumbing says whether a path is one that all kinds of programs serve, such as /health.
func IsPlumbing(path string) bool {
	return StrengthOf(path) == Anonymous && slices.ContainsFunc(Literals(strings.ToLower(path)), isPlumbing)
}

// isPlumbing knows the segments under which all kinds of programs serve the same things.
func isPlumbing(segment string) bool {
	switch segment {
	case "_status", "_health", "_healthcheck", "__health", "__heartbeat__", "heartbeat",
		"health", "healthz", "healthcheck", "health-check", "ready", "readyz", "readiness", "livez", "liveness", "alive", "ping",
		"metrics", "prometheus", "actuator", "swagger", "swagger-ui", "swagger.json", "openapi", "openapi.json", "graphql", "graphiql",
		"static", "index.html", "favicon.ico", "robots.txt", "debug", ".well-known":
		return true
	}
	return false
}

// isFraming knows the segments that stand around the words that tell.
func isFraming(segment string) bool {
	switch segment {
	case "api", "apis", "rest", "internal", "public", "private", "web", "app", "status", "info",
		"docs", "version", "index", "home", "error", "ws", "live":
		return true
	}
	return strings.Trim(strings.TrimPrefix(segment, "v"), "0123456789.") == ""
}
