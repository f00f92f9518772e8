package endpoints

import (
	"strings"

	"estate/ladder/internal/words"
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

const (
	// framing segments come before the words that tell.
	framing words.Set = " api apis rest internal public private web app "
	// common segments are served by all kinds of programs.
	common words.Set = " health healthz healthcheck health-check ready readyz readiness live livez liveness alive ping status metrics prometheus " +
		"info version actuator docs swagger swagger-ui swagger.json openapi openapi.json graphql graphiql static assets index index.html " +
		"favicon.ico robots.txt error home debug ws .well-known "
)

// StrengthOf judges a normalized path by its literal segments.
func StrengthOf(path string) Strength {
	telling, others, compound := 0, 0, false
	for segment := range strings.SplitSeq(path, "/") {
		if segment == "" || strings.Contains(segment, "{") {
			continue
		}
		lower := strings.ToLower(segment)
		switch {
		case common.Has(lower) && telling == 0 && lower != "status" && lower != "info" && lower != "docs":
			return Anonymous
		case common.Has(lower) || framing.Has(lower) || strings.Trim(lower, "v0123456789.") == "":
			others++
		default:
			telling++
			compound = compound || strings.ContainsAny(segment, "-_") || lower[1:] != segment[1:]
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
