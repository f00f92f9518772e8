package layout

import (
	"path"
	"slices"
	"strings"
	"sync"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

const (
	testFolders words.Set = " test tests __tests__ __test__ __mocks__ __fixtures__ testdata " +
		"testfixtures androidtest cypress e2e mocks tck test_helpers "
	testKinds words.Set = " e2e integration unit acceptance smoke ui functional api system contract perf performance common jvm ios android "
	testMarks words.Set = " test tests spec cy e2e stories mock mocks pact "
	// These count only at the top of a project: lower down they are names like any other.
	topTestFolders words.Set = " testing fixtures mock fuzz benchmark benchmarks bench hack buildsrc fastlane "
	topShowFolders words.Set = " example examples sample samples doc docs documentation spec specs scripts tutorial tutorials "
	// A folder with one of these files is a package of the site around it, whatever it is called.
	servedFiles words.Set = " urls wsgi asgi "
	// A program in one of these helps to build the services, unless something deploys it.
	toolFolders words.Set = " tools tool tooling scripts ci build-logic migrations codegen generator generators "
)

// setAside drops the tests, mocks, examples and docs. Examples stay when they are all the code there is.
func setAside(files []signal.File) []signal.File {
	projects, tests := map[string]bool{".": true}, map[string]bool{}
	served := map[string]bool{}
	for _, file := range files {
		if name := path.Base(file.Path); file.Code != nil && servedFiles.Has(strings.TrimSuffix(name, path.Ext(name))) {
			served[DirOf(file.Path)] = true
		}
		if m := file.Manifest; m != nil && !m.Auxiliary {
			projects[projectDir(file)] = true
			if m.Traits.Test && projectDir(file) != "." {
				tests[projectDir(file)] = true
			}
		}
	}
	sorter := sorter{projects: projects, tests: tests, served: served, run: commanded(files), known: map[string]purpose{".": product}}
	sorter.imported = sync.OnceValue(func() map[string]bool { return importedNames(files) })
	keep := func(upTo purpose) []signal.File {
		return slices.DeleteFunc(slices.Clone(files), func(file signal.File) bool { return sorter.file(file) > upTo })
	}
	if kept := keep(product); slices.ContainsFunc(kept, isSource) {
		return kept
	}
	return keep(show)
}

// purpose is what a file is for, the nearest to the product first.
type purpose uint8

const (
	product purpose = iota
	show
	test
)

type sorter struct {
	projects, tests, served map[string]bool
	// run holds the first folder of each path or module that a container is started with.
	run      map[string]bool
	imported func() map[string]bool
	known    map[string]purpose
}

func (s sorter) file(file signal.File) purpose {
	if file.Deed != nil || len(file.Owners) > 0 {
		return product
	}
	found := s.folder(DirOf(file.Path))
	switch {
	case found == show && file.Contract != nil && s.folder(path.Dir(contractHome(DirOf(file.Path)))) == product:
		return product // a service's own contract often lies in docs/
	case file.Code != nil && isTestName(path.Base(file.Path)):
		return test
	}
	return found
}

// contractHome returns docs for docs/openapi.
func contractHome(dir string) string {
	if words.Set(" openapi swagger asyncapi ").Has(path.Base(dir)) {
		return path.Dir(dir)
	}
	return dir
}

func (s sorter) folder(dir string) purpose {
	found, ok := s.known[dir]
	if !ok {
		found = max(s.folder(path.Dir(dir)), s.ownPurpose(dir))
		s.known[dir] = found
	}
	return found
}

func (s sorter) ownPurpose(dir string) purpose {
	if strings.Contains("/"+dir, "/src/main/") {
		return product
	}
	name := strings.ToLower(path.Base(dir))
	list := words.Split(path.Base(dir))
	last := len(list) - 1
	switch {
	case s.tests[dir], testFolders.Has(name), name == "steps" && path.Base(path.Dir(dir)) == "features", isHidden(name):
		return test
	case last > 0 && list[last] == "tests" && strings.HasSuffix(dir, "Tests"), isSuiteName(list):
		return test
	case isHarnessName(list) && (s.projects[dir] || !s.imported()[path.Base(dir)]):
		return test
	case !s.projects[path.Dir(dir)], s.served[dir] && !s.projects[dir], s.run[name]:
		return product
	case topTestFolders.Has(name):
		return test
	case topShowFolders.Has(name), last == 1 && list[1] == "docs" && !s.projects[dir]:
		return show
	}
	return product
}

// commanded returns the folders that the commands of workloads and Dockerfiles name: scripts for scripts/sync.py and scripts.sync.
func commanded(files []signal.File) map[string]bool {
	named := map[string]bool{}
	note := func(command []signal.Text) {
		for _, part := range command {
			for word := range strings.FieldsSeq(strings.ToLower(part.String())) {
				if ext := path.Ext(word); ext == ".sh" || ext == ".bash" || !strings.ContainsAny(word, "/.") {
					continue
				}
				folders := strings.FieldsFunc(word, func(c rune) bool { return c == '/' || c == '.' && !strings.Contains(word, "/") })
				for _, folder := range folders[:max(0, len(folders)-1)] {
					named[folder] = true
				}
			}
		}
	}
	for _, file := range files {
		if file.Image != nil {
			note(file.Image.Command)
		}
		if file.Deployment != nil {
			for _, workload := range file.Deployment.Workloads {
				note(workload.Command)
			}
		}
	}
	return named
}

// isHidden knows the folders of editors and CI, and spares those that hold deployment files.
func isHidden(name string) bool {
	const deploying words.Set = " .helm .chart .charts .k8s .kube .kubernetes .kustomize .openshift .argocd .flux .nais .aws " +
		".deploy .deployment .deployments .manifests .docker .config .infra "
	return strings.HasPrefix(name, ".") && !deploying.Has(name)
}

// isTestName knows order.test.ts, order_test.go and test_order.py.
func isTestName(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	mark := words.Last(stem, "._")
	return mark != stem && testMarks.Has(mark) || strings.HasPrefix(stem, "test_") || stem == "conftest"
}

func isSource(file signal.File) bool {
	return file.Code != nil && !file.Code.Generated || file.Uncovered != ""
}

func projectDir(file signal.File) string { return path.Join(DirOf(file.Path), file.Manifest.Root) }
