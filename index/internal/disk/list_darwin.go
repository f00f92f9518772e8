//go:build !portable

package disk

import "os"

func listAndClose(fd int) ([]Entry, error) {
	dir := os.NewFile(uintptr(fd), "")
	defer dir.Close()
	return entriesOf(dir)
}
