package signal

import (
	"regexp"
	"sync"
)

// FormatPlaceholder matches a placeholder in the form of an OpFormat. Its groups are printf's name,
// printf's place counted from one, and what stands in braces: a name, or a place counted from zero.
var FormatPlaceholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%(?:[(<](\w+)[)>]|\[?(\d)[$\]])?[-+#0-9.]*l{0,2}[sdvqfiu@]|\{(\w*)(?:[:,][^{}]*)?\}`)
})
