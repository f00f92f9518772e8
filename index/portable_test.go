//go:build portable

package index

const portable = true
