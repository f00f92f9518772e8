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
			s.Manifest = &signal.Manifest{
				Name: strings.Join(given("name="), ""), Traits: signal.Traits{Runnable: given("runs") != nil, Ship: strings.Join(given("ship="), "")},
			}
			s.Manifest.Members, s.Manifest.Traits.Library = given("member="), given("library") != nil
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
			for _, script := range given("command=") {
				s.Deployment.Workloads = append(s.Deployment.Workloads, signal.Workload{Command: []signal.Text{signal.Plain("run " + script)}})
			}
			for _, from := range given("mounts=") {
				s.Deployment.Workloads = append(s.Deployment.Workloads, signal.Workload{Mounts: []signal.Mount{{Path: signal.Plain(from)}}})
			}
		case name == "estate.yaml":
			s.Deed = &signal.Deed{Name: "x", Stack: strings.Join(given("stack="), "")}
		default:
			s.Code = &signal.Code{Generated: given("generated") != nil, Main: given("main") != nil, Imports: given("import=")}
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
		{"an app around its platform folders",
			[]string{"manifest ship=client", "lib/x.dart", "android/manifest ship=client", "android/x.kt", "ios/manifest ship=client"}, "."},
		{"a server around its pages", []string{"manifest runs", "x.rb", "client/manifest runs", "client/x.js"}, "."},
		{"deployment files alone", []string{"compose.yaml", "up.sh"}, ""},
		{"a stock gateway", []string{"Dockerfile from=nginx", "nginx.conf"}, "."},
		{"a workspace root is no service", with("manifest", "lint.js"), "a; b"},
		{"a Dockerfile below its folder",
			with("cart/src/Dockerfile", "cart/src/manifest", "cart/src/x.cs", "cart/tests/manifest runs", "cart/tests/x.cs"), "a; b; cart"},
		{"a Dockerfile above its manifest", with("php/Dockerfile", "php/html/manifest runs", "php/html/x.php"), "a; b; php"},
		{"images with only config", with("proxy/Dockerfile from=envoy", "db/Dockerfile from=mongo", "db/seed.js", "a/gen/Dockerfile"),
			"a; b; proxy"},
		{"examples and tools", with("examples/c/manifest runs", "examples/c/x.go", "tools/d/manifest runs", "tools/d/x.go"), "a; b"},
		{"nothing but samples", []string{"samples/a/manifest runs", "samples/a/x.go", "samples/b/manifest runs", "samples/b/x.go"},
			"samples/a; samples/b"},
		{"a library and what it uses", []string{"a/manifest runs uses=vat", "a/x.go", "b/manifest runs", "b/x.go",
			"vat/manifest name=vat uses=org:net", "vat/x.go", "net/manifest name=net"},
			"a net/manifest vat/manifest vat/x.go; b"},
		{"a copied file", with("a/Dockerfile copy=shared/tools.py", "shared/tools.py", "shared/other.py"), "a shared/tools.py; b"},
		{"a library in a module that only lists others",
			with("c/manifest runs uses=vat", "c/x.go", "libs/manifest member=vat", "libs/vat/manifest name=vat", "libs/vat/x.go"),
			"a; b; c libs/vat/manifest libs/vat/x.go"},
		{"a cmd folder each", []string{"manifest", "film/cmd/main.go main", "app/seat/cmd/api/x.go main",
			"app/seat/cmd/rpc/x.go main", "tools/cmd/x.go main"}, "app/seat manifest; film manifest"},
		{"a folder of services", []string{"manifest", "services/film/main.py main", "services/seat/main.py main"},
			"services/film manifest; services/seat manifest"},
		{"one service and its jobs",
			[]string{"manifest", "cmd/server/main.go main", "cmd/migrate/main.go main", "pkg/a/cmd/x.go main", "pkg/b/cmd/x.go main"}, "."},
		{"a program that a tool imports", with("c/manifest name=c", "c/x.go main", "tools/d/manifest uses=c"), "a; b; c"},
		{"a main file from a scaffold", with("c/manifest", "c/main.go generated"), "a; b; c"},
		{"a Dockerfile named like its library", with("seat/Dockerfile", "seat/src/api/manifest runs uses=seat", "seat/src/api/x.cs",
			"seat/src/seat/manifest name=seat library", "seat/src/seat/x.cs"), "a; b; seat"},
		{"modules that one file starts", with("all/Dockerfile", "all/manifest member=*", "all/x.py", "all/c/manifest runs",
			"all/c/x.go", "all/d/manifest runs", "all/d/x.go", "all/e/manifest runs", "all/e/x.go"),
			"a; all/c; all/d; all/e; b"},
		{"the web server in front of a program", with("compose.yaml mounts=a/web/nginx.conf", "a/web/nginx.conf"), "a; b"},
		{"a mounted gateway among services", with("compose.yaml mounts=door", "door/nginx.conf"), "a; b; door"},
		{"a mounted gateway among deployment files", []string{"compose.yaml mounts=door", "door/nginx.conf"}, ""},
		{"a program at the top, beside others", with("manifest", "main.go main"), ".; a; b"},
		{"mock servers", with("bank-mock/manifest runs", "bank-mock/x.go", "fake-bank-api/manifest runs",
			"fake-bank-api/x.go", "a-e2e/manifest runs"), "a; b"},
		{"a service about mocks", with("mock-exams/manifest runs", "mock-exams/x.go"), "a; b; mock-exams"},
		{"a folder of apps", []string{"manifest", "apps/film/src/main.ts main", "apps/seat/src/main.ts main"},
			"apps/film manifest; apps/seat manifest"},
		{"documents with a deed", []string{".agent/estate.yaml stack=unknown"}, ""},
		{"a deed for code that is elsewhere", []string{".agent/estate.yaml stack=as400"}, "."},
		{"programs of one module", []string{"manifest name=acme/shop", "compose.yaml runs=geo runs=rate",
			"cmd/geo/x.go main import=acme/shop/pkg/geo", "cmd/rate/x.go main", "pkg/geo/x.go"},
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
		"src/order.test.ts": true, "test_order.py": true, "src/test/java/A.java": true,
		"Shop.UnitTests/A.cs": true, "docs/conf.py": true, "e2e-tests/a.js": true,
		"old-docs/a.js": true, "src/a.pact.js": true, "tutorial/a.go": true,
		"src/main/java/org/samples/test/A.java": false, "app/docs/route.ts": false, "src/latest.go": false, "lab-tests/a.js": false,
	} {
		if got := len(setAside(repoOf([]string{"main.go", file}).Files)) == 1; got != want {
			t.Errorf("%s: set aside = %v", file, got)
		}
	}
}

func TestWhatIsRunOrImportedStays(t *testing.T) {
	for _, test := range []struct {
		file, user string
		stays      bool
	}{
		{"scripts/sync.py", "compose.yaml command=scripts/sync.py", true},
		{"scripts/sync.py", "compose.yaml command=scripts.sync", true},
		{"scripts/sync.py", "compose.yaml command=scripts/start.sh", false},
		{"pkg/mock/a.go", "b.go import=shop/pkg/mock", true},
		{"pkg/mock/a.go", "b_test.go import=shop/pkg/mock", false},
	} {
		kept := setAside(repoOf([]string{"main.go", test.file, test.user}).Files)
		if got := slices.ContainsFunc(kept, func(f signal.File) bool { return f.Path == test.file }); got != test.stays {
			t.Errorf("%s beside %s: stays = %v", test.file, test.user, got)
		}
	}
}

func TestARepositoryOfMocksIsNoService(t *testing.T) {
	for name, want := range map[string]int{"bank-mock-server": 0, "shop-smoke-tests": 0, "blood-tests": 1, "pay-stubs": 1} {
		repo := repoOf([]string{"manifest runs", "main.go main"})
		if repo.Name = name; len(Of(repo).Units) != want {
			t.Errorf("%s: want %d services", name, want)
		}
	}
}
