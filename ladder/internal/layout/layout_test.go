package layout

import (
	"path"
	"slices"
	"strings"
	"testing"

	"estate/stacks/signal"
)

// repoOf reads files written as "PATH TRAIT…". The name gives the kind: a manifest, a Dockerfile, nginx.conf, compose.yaml or source.
func repoOf(files []string) signal.Repo {
	var repo signal.Repo
	for _, written := range slices.Sorted(slices.Values(files)) {
		fields := strings.Fields(written)
		given := func(prefix string) (values []string) {
			for _, field := range fields[1:] {
				if value, ok := strings.CutPrefix(field, prefix); ok {
					values = append(values, value)
				}
			}
			return values
		}
		var s signal.Signals
		switch name := path.Base(fields[0]); {
		case name == "manifest":
			s.Manifest = &signal.Manifest{Name: strings.Join(given("name="), ""), Traits: signal.Traits{Runnable: given("runs") != nil, Ship: strings.Join(given("ship="), "")}}
			for _, name := range given("uses=") {
				s.Manifest.Dependencies = append(s.Manifest.Dependencies, signal.Dependency{Name: name})
			}
		case strings.HasPrefix(name, "Dockerfile"):
			s.Image = &signal.Image{Bases: given("from=")}
			for _, from := range given("copy=") {
				s.Image.Copies = append(s.Image.Copies, signal.Copy{From: from})
			}
		case name == "nginx.conf":
			s.Forwards = []signal.Forward{{Path: "/"}}
		case name == "compose.yaml":
			s.Deployment = &signal.Deployment{}
			for _, name := range given("runs=") {
				s.Deployment.Workloads = append(s.Deployment.Workloads, signal.Workload{Name: signal.Plain(name)})
			}
		default:
			s.Code = &signal.Code{Main: given("main") != nil, Imports: given("import=")}
		}
		repo.Files = append(repo.Files, signal.File{Path: fields[0], Signals: &s})
	}
	return repo
}

func TestServices(t *testing.T) {
	with := func(more ...string) []string {
		return append(more, "a/manifest runs", "a/x.go", "b/manifest runs", "b/x.go")
	}
	tests := []struct {
		name  string
		files []string
		// want lists the services, each with the files that it borrows.
		want string
	}{
		{"one program in a sub-folder", []string{"manifest", "app/manifest ship=client", "app/x.kt", "core/manifest", "core/x.kt"}, "."},
		{"an app around its platform folders", []string{"manifest ship=client", "lib/x.dart", "android/manifest ship=client", "android/x.kt", "ios/manifest ship=client"}, "."},
		{"a server around its pages", []string{"manifest runs", "x.rb", "client/manifest runs", "client/x.js"}, "."},
		{"deployment files alone", []string{"compose.yaml", "up.sh"}, ""},
		{"a stock gateway", []string{"Dockerfile from=nginx", "nginx.conf"}, "."},
		{"a workspace root is no service", with("manifest", "lint.js"), "a; b"},
		{"a Dockerfile below its folder", with("cart/src/Dockerfile", "cart/src/manifest", "cart/src/x.cs", "cart/tests/manifest runs", "cart/tests/x.cs"), "a; b; cart"},
		{"a Dockerfile above its manifest", with("php/Dockerfile", "php/html/manifest runs", "php/html/x.php"), "a; b; php"},
		{"images with only config", with("proxy/Dockerfile from=envoy", "db/Dockerfile from=mongo", "db/seed.js", "a/gen/Dockerfile"), "a; b; proxy"},
		{"examples and tools", with("examples/c/manifest runs", "examples/c/x.go", "tools/d/manifest runs", "tools/d/x.go"), "a; b"},
		{"nothing but samples", []string{"samples/a/manifest runs", "samples/a/x.go", "samples/b/manifest runs", "samples/b/x.go"}, "samples/a; samples/b"},
		{"a library and what it uses", []string{"a/manifest runs uses=vat", "a/x.go", "b/manifest runs", "b/x.go", "vat/manifest name=vat uses=org:net", "vat/x.go", "net/manifest name=net"},
			"a net/manifest vat/manifest vat/x.go; b"},
		{"a copied file", with("a/Dockerfile copy=shared/tools.py", "shared/tools.py", "shared/other.py"), "a shared/tools.py; b"},
		{"programs of one module", []string{"manifest name=acme/shop", "compose.yaml runs=geo runs=rate", "cmd/geo/x.go main import=acme/shop/pkg/geo", "cmd/rate/x.go main", "pkg/geo/x.go"},
			"cmd/geo manifest pkg/geo/x.go; cmd/rate manifest"},
	}
	for _, test := range tests {
		var got []string
		for _, unit := range Of(repoOf(test.files)).Units {
			described := unit.Dir
			for _, file := range unit.Borrowed {
				described += " " + file.Path
			}
			if !unit.Library {
				got = append(got, described)
			}
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s: got %q, want %q", test.name, strings.Join(got, "; "), test.want)
		}
	}
}

func TestSetAside(t *testing.T) {
	for file, want := range map[string]bool{
		"src/order.test.ts": true, "test_order.py": true, "src/test/java/A.java": true, "Shop.UnitTests/A.cs": true, "docs/conf.py": true, "e2e-tests/a.js": true,
		"src/main/java/org/samples/test/A.java": false, "app/docs/route.ts": false, "src/latest.go": false, "lab-tests/a.js": false,
	} {
		if got := len(setAside(repoOf([]string{"main.go", file}).Files)) == 1; got != want {
			t.Errorf("%s: set aside = %v", file, got)
		}
	}
}
