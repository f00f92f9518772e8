package stacks

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"estate/stacks/internal/profile"
)

func TestBuiltInProfilesDecodeWholeAndAreNamedAfterTheirFiles(t *testing.T) {
	set, _ := builtInSet()
	for _, e := range set.entries {
		whole, err := profile.Decode(e.File, e.YAML)
		if err != nil {
			t.Error(err)
			continue
		}
		head, err := e.decoded()
		if err != nil || whole.Name != e.Name || whole.Summary == "" || whole.Coverage == "" || whole.Why == "" {
			t.Errorf("%s (error %v) needs its file's name, a summary, a coverage and why", e.File, err)
		} else if len(head.Detect)+len(head.Settings)+len(head.Files)+len(head.Tests) != len(whole.Detect)+
			len(whole.Settings)+len(whole.Files)+len(whole.Tests) {
			t.Errorf("%s: syntax, types, rules and examples must come last", e.File)
		}
	}
}

func TestBuiltInProfilesPassTheStricterChecksOfAUsers(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, builtIn); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(dir); err != nil {
		t.Error(err)
	}
}

func TestWants(t *testing.T) {
	set, _ := builtInSet()
	wanted := `package.json Dockerfile.prod deploy/K8S/app.YAML .env .env.example .agent/estate.yaml .github/CODEOWNERS docs/CODEOWNERS
		src/coverage/a.scala src/main/scala/com/example/a/adapter/out/A.scala src/main/java/shop/samples/A.scala src/docs/A.scala
		app/api/test/A.scala src/vendor/A.scala test-x/pom.xml docs-api/pom.xml load-test/Dockerfile lab-tests/pom.xml build/Dockerfile
		spec/openapi.yaml docs/swagger.json src/main/resources/application-test.yml apps/public/src/lib/A.scala services/docs/api/A.scala`
	unwanted := `a.png package-lock.json pnpm-lock.yaml src/test/resources/application.yml tests/Dockerfile examples/a/package.json
		docs/compose.yaml docs/a/A.scala node_modules/a/package.json vendor/a/go.mod src/a/vendor/github.com/a/go.mod
		ios/Pods/Podfile .github/workflows/a.yml .gitlab-ci.yml .env.test src/locales/en.json
		src/main/resources/messages_de.properties Shop.UnitTests/a.csproj PedalUITests/Info.plist app/src/androidTest/A.scala
		shop-integration-tests/pom.xml pacts/a.json target/classes/application.yml spec/a.scala docker-compose.test.yml
		src/aat/java/A.scala app/b/vendor/laravel/framework/composer.json ci.api.env services/org/src/test/A.scala
		old-docs/A.scala apps/docs/a/A.scala`
	for _, path := range strings.Fields(wanted) {
		if !set.Wants(path) || set.SkipsDir(filepath.ToSlash(filepath.Dir(path))) {
			t.Errorf("%s is left out", path)
		}
	}
	for _, path := range strings.Fields(unwanted) {
		if set.Wants(path) {
			t.Errorf("%s is wanted", path)
		}
	}
}

func loadWith(t *testing.T, text string) (*Set, error) {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "mine.yaml"), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestAUsersProfileAddsOrReplaces(t *testing.T) {
	plain, _ := builtInSet()
	const rules = "detect:\n  - {dependency: '@acme/serve', server: true}\nsettings:\n  - {key: 'acme.peers.*.at', role: client-url}\n"
	for name, stacks := range map[string]string{"acme": "Stacks=[node] ", "npm": ""} {
		set, err := loadWith(t, "\uFEFFformat: 1\r\nname: "+name+"\r\n"+rules)
		if err != nil {
			t.Fatal(err)
		}
		manifest, _ := set.Extract("package.json", []byte(`{"dependencies": {"@acme/serve": "1"}}`))
		if got := dump(manifest); !strings.Contains(got, "Traits="+stacks+"Server=@acme/serve") {
			t.Errorf("as %s: %s", name, got)
		}
		settings, _ := set.Extract(".env", []byte("ACME_PEERS_BILLING_AT=billing:80"))
		if got := dump(settings); !strings.Contains(got, "Group=BILLING") {
			t.Errorf("as %s: %s", name, got)
		}
		if set.Digest() == plain.Digest() {
			t.Errorf("as %s: the digest is unchanged", name)
		}
	}
}

func TestABadProfileGivesItsFileLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                        "1: the profile is empty",
		"format: 2\nname: a\nnovel: 1\n":          "1: format is 2",
		"format: 1\n":                             "1: the profile has no name",
		"format: 1\nname: a\nfile: x\n":           `3: unknown key "file"`,
		"format: 1\nname: a\n\tb: c\n":            "3: the line is indented with a tab",
		"format: 1\nname: a\ncoverage: good\n":    "3: coverage must be",
		"format: 1\nname: a\nfiles: ['*.[a']\n":   `3: "*.[a" is not a valid glob`,
		"format: 1\nname: a\nlanguage: klingon\n": `3: no language is called "klingon"`,
		"format: 1\nname: a\nsettings:\n- {key: a, role: boss}\n": `4: unknown role "boss"`,

		"format: 1\nname: a\nlanguage: go\nrules:\n- {match: a(), skip: maybe}\n": "5: skip: expected true or false",
		"format: 1\nname: a\nfiles: '*.q'\nsyntax:\n  coments: b\n":               `5: syntax: unknown key "coments"`,
		"format: '1'\nname: a\n":                          `1: expected a number, not the text "1"`,
		"format: 1\nname:\u00a0a\n\nwhy: b\n":             "2: the line holds a no-break space",
		"format: 1\nname: a\nwhy: caf\xe9\n":              "3: the text is not UTF-8",
		"format: 1\nname: a\nname: b\n":                   `3: the key "name" is already on line 2`,
		"format: 1\nname: a\nfiles: *.q\n":                "3: a value cannot start with *",
		"format: 1\nname: a\nsummary: [a]\n":              "3: expected text, not a list",
		"format: 1\nname: a\ndetect: [b]\n":               "3: expected `key: value` lines, not the text \"b\"",
		"format: 1\nname: a\ndetect:\n- server: maybe\n":  "4: expected true or false",
		"format: 1\nname: a\ndetect:\n- mark: @b/c\n":     "4: a value cannot start with @",
		"format: 1\nname: a\nrules: {match: a()}\n":       "3: expected a list, not `key: value` lines",
		"format: 1\nname: a\nrules:\n- match: a(b: $c)\n": "4: a value holds a colon",
		"format: 1\nname: a\nrules: [{}]\n":               "3: the rules are for no language",
		"format: 1\nname: a\n---\nformat: 1\nname: b\n":   "3: a second YAML document",
	} {
		if _, err := loadWith(t, text); err == nil || !strings.Contains(err.Error(), "mine.yaml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %s", text, err, want)
		}
	}
}

func TestMinifiedCodeIsRefused(t *testing.T) {
	h := &handler{}
	if _, err := readCode(h, "a.js", []byte(strings.Repeat("a();", 5000))); !errors.Is(err, ErrMinified) {
		t.Errorf("error %v", err)
	}
}

// BenchmarkLoad is what a run that reads no file spends on profiles.
func BenchmarkLoad(b *testing.B) {
	for b.Loop() {
		set, _ := Load()
		set.Digest()
		set.Wants("src/a.png")
	}
}
