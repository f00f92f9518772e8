package toolchain

import (
	"strings"
	"testing"
	"testing/fstest"
)

type files map[string]string

func (f files) repo() fstest.MapFS {
	repo := fstest.MapFS{}
	for name, text := range f {
		repo[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return repo
}

func TestCommands(t *testing.T) {
	for want, f := range map[string]files{
		"":                                 {"README.md": ""},
		"npm install":                      {"package.json": `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`},
		"pnpm install; pnpm run test:unit": {"package.json": "\ufeff{\r\n\t\"scripts\": {\"test:unit\": \"vitest\"}}", "pnpm-lock.yaml": ""},
		"go build ./...; make test; go vet ./...":                 {"go.mod": "", "Makefile": "lint := x\r\nrace test: deps\r\n\tgo test\r\n"},
		"./mvnw package -DskipTests; ./mvnw test":                 {"pom.xml": "", "mvnw": ""},
		"./gradlew assembleDebug; ./gradlew test; ./gradlew lint": {"gradlew": "", "app/src/main/AndroidManifest.xml": ""},
		"dotnet build 'a; b.sln'; dotnet test 'a; b.sln'":         {"a; b.sln": ""},
		"xcodebuild build -project Till.xcodeproj -scheme Till":   {"Till.xcodeproj/xcshareddata/xcschemes/Till.xcscheme": ""},
		"poetry install; poetry run pytest":                       {"pyproject.toml": "pytest", "poetry.lock": `name = "pytest"`},
		"task build":                                              {"Taskfile.yml": "tasks:\n  build:\n    cmds: [x]\n"},
	} {
		var got []string
		for _, c := range Commands(f.repo()) {
			got = append(got, c.Run)
			if missing := Missing(f.repo(), c.Run); missing != "" {
				t.Errorf("%s was proposed, but %s", c.Run, missing)
			}
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMissing(t *testing.T) {
	repo := files{
		"package.json": `{"scripts": {"build": "x"}}`, "Makefile": "all: x\n%.o: %.c\n", "run.sh": "",
		"api/Makefile": "include ../rules.mk\n", "web/package.json": `{"scripts": {"test": "x"}}`,
	}.repo()
	for command, want := range map[string]string{
		"npm run build && CI=1 npm test": "package.json does not define test",
		"yarn lint":                      "package.json does not define lint",
		"make -j4 all check V=1":         "Makefile does not define check",
		"./scripts/ci --fast":            "there is no scripts/ci",
		"python3 tools/gen.py | tee log": "there is no tools/gen.py",
		"./gradlew test":                 "there is no gradlew",
		"mvn -B verify":                  "there is no pom.xml",
		"cd old && make":                 "there is no folder old",
		"cd web && npm test":             "",
		"cd api && make anything":        "",
		"make -C api anything":           "",
		"mvn -f api/pom.xml test":        "",
		"npm run test --workspace web":   "",
		"yarn tsc":                       "",
		"./run.sh":                       "",
		"node dist/main.js":              "",
		"cd $APP && npm test":            "",
		"npm test || true":               "",
		"../shared/test.sh":              "",
		"echo 'npm test":                 "",
	} {
		if got := Missing(repo, command); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestRulesNameTaskFilesAndPurposesThatExist(t *testing.T) {
	purposes := map[string]bool{}
	for _, p := range known().Purposes {
		purposes[p.Name] = true
	}
	for _, p := range known().Proposals {
		if _, ok := known().TaskFiles[p.Tasks]; ok != (p.Run != "") {
			t.Errorf("%+v: tasks and run go together", p)
		}
		for name := range p.Commands {
			if !purposes[name] {
				t.Errorf("%+v: no such purpose", p)
			}
		}
	}
	for _, c := range known().Checks {
		if _, ok := known().TaskFiles[c.Tasks]; ok != (c.Command.SubexpIndex("task") > 0) {
			t.Errorf("%s: tasks and the group task go together", c.Command)
		}
	}
}
