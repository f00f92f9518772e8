package mapdb

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/cespare/xxhash/v2"
)

// A seal follows bbolt's last page, since bbolt checks only its first two. It
// holds the layout version, and the size and hash of all that comes before it.
type seal struct{ layout, size, hash uint64 }

const (
	sealMagic = "estatemp"
	sealSize  = int64(len(sealMagic) + 3*8)
)

// Check reads the whole file at path, and returns ErrMissing, ErrOtherVersion or
// ErrDamaged if the map must be written again.
func Check(path string) error {
	file, sealed, err := openSealed(path)
	if err != nil {
		return err
	}
	defer file.Close()
	hash, err := hashOf(file, int64(sealed.size))
	if err == nil && hash != sealed.hash {
		return ErrDamaged
	}
	return err
}

// openSealed opens a file that has our layout and its full length.
func openSealed(path string) (*os.File, seal, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, seal{}, ErrMissing
	} else if err != nil {
		return nil, seal{}, err
	}
	sealed, err := readSeal(file)
	if err != nil {
		_ = file.Close()
		return nil, seal{}, err
	}
	return file, sealed, nil
}

func readSeal(file *os.File) (seal, error) {
	size, err := file.Seek(-sealSize, io.SeekEnd)
	if err != nil {
		return seal{}, ErrDamaged
	}
	var raw [sealSize]byte
	if _, err := file.ReadAt(raw[:], size); err != nil {
		return seal{}, err
	}
	number := func(n int) uint64 { return binary.LittleEndian.Uint64(raw[len(sealMagic)+8*n:]) }
	sealed := seal{number(0), number(1), number(2)}
	switch {
	case string(raw[:len(sealMagic)]) != sealMagic || sealed.size != uint64(size):
		return seal{}, ErrDamaged
	case sealed.layout != layout():
		return seal{}, ErrOtherVersion
	}
	return sealed, nil
}

// writeSeal ends the file after size bytes, with their seal.
func writeSeal(path string, size int64) (err error) {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	if err := file.Truncate(size); err != nil {
		return err
	}
	hash, err := hashOf(file, size)
	if err != nil {
		return err
	}
	raw := []byte(sealMagic)
	for _, number := range []uint64{layout(), uint64(size), hash} {
		raw = binary.LittleEndian.AppendUint64(raw, number)
	}
	_, err = file.WriteAt(raw, size)
	return err
}

func hashOf(file *os.File, size int64) (uint64, error) {
	digest := xxhash.New()
	_, err := io.Copy(digest, io.NewSectionReader(file, 0, size))
	return digest.Sum64(), err
}
