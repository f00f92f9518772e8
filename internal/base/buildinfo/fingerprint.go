package buildinfo

import (
	"fmt"
	"io"
	"os"

	"github.com/cespare/xxhash/v2"
)

// Fingerprint differs between any two builds, also of one commit with local changes.
func Fingerprint() uint64 {
	digest := xxhash.New()
	fmt.Fprint(digest, Version, Commit())
	// The linker puts a hash of the whole program near the start of the file.
	const start = 32 << 10
	if path, err := os.Executable(); err == nil {
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			_, _ = io.CopyN(digest, file, start)
		}
	}
	return digest.Sum64()
}
