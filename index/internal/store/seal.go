package store

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/cespare/xxhash/v2"
)

// Version is what records depend on, beside the files that they describe.
type Version struct{ Build, Profiles uint64 }

// State says whether a file can be used, and if not, why.
type State uint8

// The states of a file.
const (
	Sound State = iota
	Missing
	Unfinished
	Damaged
	OtherBuild
	OtherProfiles
)

func (s State) String() string {
	return [...]string{
		Sound:         "the index is sound",
		Missing:       "there is no index yet",
		Unfinished:    "the last run did not finish writing the index",
		Damaged:       "the index is damaged",
		OtherBuild:    "the index was written by another version of Estate",
		OtherProfiles: "the index was made with other profiles",
	}[s]
}

const sealFormat = "build %x profiles %x content %x\n"

func sealPath(path string) string { return path + ".seal" }

func inspect(path string, build uint64) (Version, State) {
	var sealed Version
	var content uint64
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return sealed, Missing
	}
	seal, err := os.ReadFile(sealPath(path))
	if err != nil || len(seal) == 0 {
		return sealed, Unfinished
	}
	if _, err := fmt.Sscanf(string(seal), sealFormat, &sealed.Build, &sealed.Profiles, &content); err != nil {
		return sealed, Damaged
	}
	if sealed.Build != build {
		return sealed, OtherBuild
	}
	if hash, err := hashOf(path); err != nil || hash != content {
		return sealed, Damaged
	}
	return sealed, Sound
}

func writeSeal(path string, version Version) error {
	content, err := hashOf(path)
	if err != nil {
		return err
	}
	return os.WriteFile(sealPath(path), fmt.Appendf(nil, sealFormat, version.Build, version.Profiles, content), 0o644)
}

func hashOf(path string) (uint64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	digest := xxhash.New()
	_, err = io.Copy(digest, file)
	return digest.Sum64(), err
}
