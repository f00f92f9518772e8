package own

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyWhatIsShownToBeOursIsReplaced(t *testing.T) {
	for _, c := range []struct {
		name, old string
		proof     Proof
		want      error
	}{
		{"blank", " \r\n", nil, nil},
		{"no proof", "mine", nil, ErrForeign},
		{"signed", "# by us\nold", Signed("# by us\n"), nil},
		{"signed, in UTF-16 with CRLF", "\xff\xfeu\x00s\x00\r\x00\n\x00", Signed("us\n"), nil},
		{"unsigned", "mine", Signed("# by us"), ErrForeign},
		{"as it was read", "mine", Edited([]byte("mine")), nil},
		{"changed since it was read", "mine, and more", Edited([]byte("mine")), ErrForeign},
	} {
		root := t.TempDir()
		file := File{Root: root, Path: filepath.Join(root, "file"), Proof: c.proof}
		if err := os.WriteFile(file.Path, []byte(c.old), 0o644); err != nil {
			t.Fatal(err)
		}
		changed, err := file.Write([]byte("new"))
		now, _ := os.ReadFile(file.Path)
		if !errors.Is(err, c.want) || changed != (c.want == nil) || changed != (string(now) == "new") {
			t.Errorf("%s: changed %v, %v, and the file holds %q", c.name, changed, err, now)
		}
	}
}

func TestNoLinkLeadsAWriteOutOfTheRoot(t *testing.T) {
	top := t.TempDir()
	root := filepath.Join(top, "repo")
	if err := errors.Join(os.Mkdir(root, 0o755), os.WriteFile(filepath.Join(top, "personal"), nil, 0o644)); err != nil {
		t.Fatal(err)
	}
	for link, to := range map[string]string{
		"repo/file": "../personal", "repo/folder": top, "repo/dangling": "../missing",
		"repo/near": "sub/new", "repo/circle": "circle", "alias": "repo",
	} {
		if err := os.Symlink(to, filepath.Join(top, link)); err != nil {
			t.Skip(err)
		}
	}
	write := func(root, path string) error {
		_, err := File{Root: filepath.Join(top, root), Path: filepath.Join(top, root, path)}.Write([]byte("new"))
		return err
	}
	for path, want := range map[string]error{"file": ErrOutside, "folder/a/b": ErrOutside, "dangling": ErrOutside, "near": nil, "a/b": nil} {
		for _, root := range []string{"repo", "alias"} {
			if err := write(root, path); !errors.Is(err, want) {
				t.Errorf("%s/%s: %v, want %v", root, path, err, want)
			}
		}
	}
	if write("repo", "circle") == nil {
		t.Error("a circle of links was written")
	}
	if data, _ := os.ReadFile(filepath.Join(root, "sub", "new")); string(data) != "new" {
		t.Errorf("the link within the repo was not followed: %q", data)
	}
}
