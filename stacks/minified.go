package stacks

import "bytes"

const (
	// Only source code whose lines average more than longLine bytes can be minified.
	longLine = 500
	// Squeezed code opens a bracket or ends a statement far more often than every sparsestCall bytes. Data hardly ever does.
	sparsestCall = 200
)

// isMinified says whether most of a file is code squeezed onto long lines. A long constant, such as an image, is not code.
func isMinified(text []byte) bool {
	if len(text) <= sniffLength || len(text) <= longLine*(1+bytes.Count(text, []byte("\n"))) {
		return false
	}
	squeezed, ordinary := 0, 0
	for line := range bytes.Lines(text) {
		switch {
		case len(line) <= longLine:
			ordinary += len(line)
		case (bytes.Count(line, []byte("("))+bytes.Count(line, []byte(";")))*sparsestCall > len(line) && !isOneString(line):
			squeezed += len(line)
		}
	}
	return squeezed > ordinary
}

// isOneString says whether the first string on a line is nearly all of it.
func isOneString(line []byte) bool {
	start := bytes.IndexAny(line, "\"'`")
	if start < 0 {
		return false
	}
	for at := start + 1; at < len(line); at++ {
		switch line[at] {
		case '\\':
			at++
		case line[start]:
			return len(line)-(at-start) < longLine
		}
	}
	return false
}
