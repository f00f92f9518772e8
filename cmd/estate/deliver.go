package main

import (
	"errors"
	"fmt"

	"estate/internal/base/own"
)

// deliver writes a command's product to standard output, or to the file that the user named, where it replaces only an earlier one.
func (con *console) deliver(data []byte, file string, isEarlier own.Proof) error {
	if file == "" || file == "-" {
		_, err := con.out.Write(data)
		return err
	}
	switch _, err := own.At(file, isEarlier).Write(data); {
	case errors.Is(err, own.ErrForeign):
		return fmt.Errorf("%s holds text that Estate did not write, and is left as it is: move it away, or name another file", file)
	case err != nil:
		return fmt.Errorf("cannot write %s: %w", file, err)
	}
	return nil
}
