package stacks

import (
	"strings"
	"testing"
)

func TestOnlySqueezedCodeIsMinified(t *testing.T) {
	const call = "fetch('/v1/a');\n"
	for name, c := range map[string]struct {
		text string
		want bool
	}{
		"a bundle":                  {strings.Repeat(`a("b");`, 5000), true},
		"a bundle under a licence":  {strings.Repeat(" * Copyright (c)\n", 20) + strings.Repeat("a();", 5000), true},
		"an image":                  {call + "const logo = '" + strings.Repeat("iVBORw0K", 5000) + "';\n", false},
		"a table of bytes":          {call + "const key = [" + strings.Repeat("0x1f,", 5000) + "];\n", false},
		"a script held in a string": {call + `const page = "` + strings.Repeat(`a(\"b\");`, 5000) + "\";\n", false},
	} {
		if got := isMinified([]byte(c.text)); got != c.want {
			t.Errorf("%s: minified is %v", name, got)
		}
	}
}
