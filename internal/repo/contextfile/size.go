package contextfile

import (
	"os"
	"path/filepath"
	"strings"
)

// CodexLimit is how many bytes Codex loads of all the AGENTS.md files from the git root down, together.
const CodexLimit = 32 << 10

// tooLongForCodex leaves room for the stamp, and for a checkout that doubles each line ending.
func tooLongForCodex(body string) bool {
	const stampSize = 300
	return len(body)+strings.Count(body, "\n")+stampSize > CodexLimit
}

const readOn = "This file is long, and Codex loads only its first 32 KiB. If your copy breaks off, open the file and read the rest."

// CodexLoad adds up the AGENTS.md in root and those above it in the repo.
func CodexLoad(root string) (bytes int64) {
	for dir := resolved(root); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if info, err := os.Stat(filepath.Join(dir, AgentsFile)); err == nil {
			bytes += info.Size()
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return bytes
		}
	}
	if info, err := os.Stat(filepath.Join(root, AgentsFile)); err == nil {
		return info.Size()
	}
	return 0
}
