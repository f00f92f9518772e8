package secret

import (
	"testing"

	"estate/stacks/secret/secrettest"
)

func TestCleanPatternKeepsAllButTokens(t *testing.T) {
	const ordinary = `(?i)^/api/v2/(?P<x1y2z3w4v5>[0-9a-fA-F_xyzQ-]{32})/\d+/oauth2\.json$`
	for template, want := range map[string]string{
		ordinary:                   ordinary,
		`^/hooks/<a32>+/(.*)$`:     `^/hooks/(?:[^/]+)+/(.*)$`,
		`^/(<h32>|status)\.<l32>\`: `^/((?:[^/]+)|status)\.(?:[^/]+)\`,
	} {
		if got := CleanPattern(secrettest.Fill(template, 1)); got != want {
			t.Errorf("%s gave %s, want %s", template, got, want)
		}
	}
}
