package contextfile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"estate/internal/base/ignored"
	"estate/internal/base/own"
	"estate/internal/base/regular"
)

// BackupSuffix ends the name under which a replaced file is kept.
const BackupSuffix = ".before-estate-agent"

// SetAside moves a file of the repo in root, or a link, to a backup beside it that no earlier one is lost to.
func SetAside(root, file string) error {
	data, _ := regular.ReadFile(file)
	name, err := backupName(root, file, data)
	if err != nil {
		return err
	}
	return os.Rename(file, name)
}

// Backup is SetAside for a file that stays in place.
func Backup(root, file string, data []byte) error {
	name, err := backupName(root, file, data)
	if err == nil {
		_, err = own.File{Root: root, Path: name}.Write(data)
	}
	return err
}

// backupName also keeps backups out of git, since one holds whatever was left out of the deed.
func backupName(root, file string, data []byte) (string, error) {
	if _, err := own.Resolve(root, filepath.Dir(file)); err != nil {
		return "", err
	}
	err := ignored.Exclude(root, "*"+BackupSuffix+"*")
	if err != nil && (!errors.Is(err, ignored.ErrNoClone) || ignored.ByGit(file)) {
		return "", fmt.Errorf("its backup cannot be kept out of git: %w", err)
	}
	name := file + BackupSuffix
	for n := 2; ; n++ {
		info, missing := os.Lstat(name)
		if missing != nil {
			return name, nil //nolint:nilerr // A name that is free is what is wanted.
		}
		if old, err := regular.ReadFile(name); info.Mode().IsRegular() && err == nil && bytes.Equal(old, data) {
			return name, nil
		}
		name = fmt.Sprintf("%s%s.%d", file, BackupSuffix, n)
	}
}

// Replace is Write for a file that holds a person's work, of which it keeps a backup.
func (f File) Replace() error {
	if !f.Foreign {
		if err := Backup(f.root, f.location(), f.data); err != nil {
			return err
		}
	}
	return f.Write()
}
