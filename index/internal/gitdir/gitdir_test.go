package gitdir

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"estate/index/internal/disk"
)

func TestWebAddress(t *testing.T) {
	for address, want := range map[string]string{
		"https://GitHub.com/acme/orders.git":           "https://github.com/acme/orders",
		"git@github.com:acme/orders.git":               "https://github.com/acme/orders",
		"ssh://git@git.acme.test:2222/team/sub/orders": "https://git.acme.test/team/sub/orders",
		"https://git.acme.test:8443/orders/":           "https://git.acme.test:8443/orders",
		"https://ci:pa/ss@w#rd@git.acme.test/orders":   "https://git.acme.test/orders",
		"https://git.acme.test/orders.git?token=abc":   "https://git.acme.test/orders",
		"/srv/git/orders.git":                          "",
		"file:///srv/git/orders":                       "",
		`C:/work/orders`:                               "",
		"../orders":                                    "",
	} {
		if got := webAddress(address); got != want {
			t.Errorf("webAddress(%q) = %q, want %q", address, got, want)
		}
	}
}

func TestOriginOutranksOtherRemotes(t *testing.T) {
	fork := "[core]\r\n\turl = no\r\n[remote \"fork\"]\r\n\turl = a:b # mine\r\n"
	if got := originOf(fork); got != "a:b" {
		t.Errorf("without an origin: %q", got)
	}
	if got := originOf(fork + "[Remote \"origin\"]\r\n\tURL=\"c:d\"\r\n"); got != "c:d" {
		t.Errorf("with an origin: %q", got)
	}
}

func git(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return strings.TrimSpace(string(out))
}

func read(t *testing.T, dir string) *Clone {
	t.Helper()
	tree, err := disk.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	return Read(tree, dir)
}

func TestAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	home := t.TempDir()
	main, work, copied := filepath.Join(home, "main"), filepath.Join(home, "work"), filepath.Join(home, "copy")
	git(t, home, "init", "-b", "trunk", main)
	git(t, main, "commit", "--allow-empty", "-m", "first")
	git(t, main, "worktree", "add", "-b", "fix/one", work)
	git(t, work, "commit", "--allow-empty", "-m", "second")
	git(t, home, "clone", main, copied)
	git(t, copied, "checkout", "--detach")
	for range 2 {
		for dir, branch := range map[string]string{main: "trunk", work: "fix/one", copied: ""} {
			got := read(t, dir)
			if got.Branch != branch || got.Commit != git(t, dir, "rev-parse", "HEAD") || got.Remote != "" || got.Origin != read(t, main).Origin {
				t.Errorf("%s: %+v", dir, got)
			}
		}
		git(t, main, "pack-refs", "--all")
	}
}

func TestTrackedAgreesWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	dir := t.TempDir()
	git(t, dir, "init")
	for _, file := range []string{".env", "bin-x", "bin/" + strings.Repeat("w", 140), "later", "z"} {
		path := filepath.Join(dir, file)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, nil, 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	tree, err := disk.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	for _, step := range []string{
		"add .env bin-x bin z", "add --intent-to-add later", "config splitIndex.maxPercentChange 100", "update-index --split-index",
		"rm --cached bin-x", "add --chmod=+x z", "add bin-x", "update-index --index-version 4", "update-index --no-split-index",
	} {
		git(t, dir, strings.Fields(step)...)
		got := Read(tree, dir).Tracked(tree)
		if strings.Join(got, "\n") != git(t, dir, "ls-files") || !got.Holds("bin") || !got.Holds("z") || got.Holds("bi") {
			t.Errorf("after git %s: %q", step, got)
		}
	}
}

func FuzzParseIndex(f *testing.F) {
	entry := strings.Repeat("\x00", 62)
	f.Add([]byte("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "name\x00\x00\x00\x00\x00\x00"))
	f.Add([]byte("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + entry + "\x00name\x00" + entry + "\x02ps\x00\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		paths, extensions := parseIndex(data, 20)
		for at := range setBits(extension(extensions, "link"), len(paths)) {
			paths[at] = ""
		}
		tracked := Tracked(slices.Sorted(slices.Values(paths)))
		for _, path := range tracked {
			if !tracked.Holds(path) {
				t.Errorf("%q is listed but not found", path)
			}
		}
	})
}

func TestUpdatedIsTheLastFetchOrCommit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	dir := t.TempDir()
	tree, err := disk.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	git(t, dir, "init", "-b", "main")
	if got := Read(tree, dir).Updated(tree); !got.IsZero() {
		t.Errorf("with no commit: %v", got)
	}
	t.Setenv("GIT_COMMITTER_DATE", "2020-06-01T00:00:00Z")
	git(t, dir, "commit", "--allow-empty", "-m", "first")
	t.Setenv("GIT_COMMITTER_DATE", "2021-06-01T00:00:00Z")
	git(t, dir, "checkout", "-b", "other")
	if got := Read(tree, dir).Updated(tree); got.Year() != 2020 {
		t.Errorf("after a switch of branches: %v", got)
	}
	git(t, dir, "fetch", ".", "main")
	if got := Read(tree, dir).Updated(tree); got.Year() <= 2021 {
		t.Errorf("after a fetch: %v", got)
	}
}
