// Package decode turns a file's bytes into text.
package decode

import (
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Text appends data to buf as UTF-8, following and dropping a byte order mark.
func Text(buf, data []byte) ([]byte, error) {
	text, _, err := transform.Append(unicode.BOMOverride(transform.Nop), buf, data)
	return text, err
}
