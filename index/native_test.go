//go:build !portable

package index

// portable is set by `go test -tags portable`, which tries the code for Windows on any system.
const portable = false
