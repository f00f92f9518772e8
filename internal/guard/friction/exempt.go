package friction

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"estate/internal/base/own"
	"estate/internal/base/regular"
	"estate/stacks/decode"
)

// ExemptionsFile has an id and a note on each line. It is the Python implementation's file too.
const ExemptionsFile = ".agent/secret-guard-allow.txt"

const idLength = 16

// ID names one alarm by its parts, without giving them away.
func ID(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, ":")))
	return hex.EncodeToString(sum[:idLength/2])
}

// Exemptions returns the ids that a person has exempted in the repo.
func Exemptions(repo string) (map[string]bool, error) {
	text, err := exemptionsText(repo)
	ids := map[string]bool{}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 && words[0][0] != '#' {
			ids[strings.ToLower(words[0])] = true
		}
	}
	return ids, err
}

func exemptionsText(repo string) (string, error) {
	data, err := regular.ReadFile(filepath.Join(repo, ExemptionsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	text, err := decode.Text(nil, data)
	return string(text), err
}

// Exempt adds an id to the repo's exemptions, and reports whether it was new.
func Exempt(repo, id, note string) (added bool, err error) {
	id = strings.ToLower(id)
	if _, err := hex.DecodeString(id); err != nil || len(id) != idLength {
		return false, fmt.Errorf("%q is not an id: give the %d hex digits that the refusal ends with", id, idLength)
	}
	if ids, err := Exemptions(repo); err != nil || ids[id] {
		return false, err
	}
	text, err := exemptionsText(repo)
	if err != nil {
		return false, err
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if text == "" {
		text = "# False alarms of `estate guard`: an id, then why it is harmless. Only people edit this file.\n"
	} else if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	line := strings.Join(append([]string{id}, strings.Fields(note)...), " ")
	kept := func(old []byte) bool { return strings.HasPrefix(string(own.Text([]byte(text))), string(own.Text(old))) }
	return own.File{Root: repo, Path: filepath.Join(repo, ExemptionsFile), Proof: kept}.Write([]byte(text + line + newline))
}
