package layout

import (
	"path"
	"slices"
	"strings"

	"estate/ladder/internal/words"
	"estate/stacks/signal"
)

// The words that name a mock server or a harness.
const (
	mockWords    words.Set = " mock mocks wiremock mockserver testutil testutils testhelpers testharness "
	harnessWords words.Set = " harness server utils helpers support "
	serverWords  words.Set = " server servers api apis service services backend gateway apigw "
)

// isHarness says that a whole repository is a mock server or a suite of tests. A deed shows that it is more.
func isHarness(repo signal.Repo, t *tree) bool {
	name, hasDeed := words.Split(repo.Name), func(file signal.File) bool { return file.Deed != nil }
	return (isHarnessName(name) || isSuiteName(name)) && !slices.ContainsFunc(t.files, hasDeed)
}

// isSuiteName knows e2e-tests and shop-e2e.
func isSuiteName(name []string) bool {
	last := len(name) - 1
	return last > 0 && (name[last] == "e2e" || (name[last] == "tests" || name[last] == "test") && testKinds.Has(name[last-1]))
}

// isHarnessName knows bank-mock, mock-server, fake-bank-api and test-harness, and not mock-exams.
func isHarnessName(name []string) bool {
	if len(name) == 0 {
		return false
	}
	first, last := name[0], name[len(name)-1]
	return mockWords.Has(last) || (first == "test" || first == "testing") && len(name) == 2 && harnessWords.Has(last) ||
		(mockWords+"fake stub ").HasAny(name[:len(name)-1]) && serverWords.Has(last)
}

// importedNames returns the parts of the imports of all code but tests and mocks.
func importedNames(files []signal.File) map[string]bool {
	names := map[string]bool{}
	for _, file := range files {
		folders := strings.Split(DirOf(file.Path), "/")
		if file.Code == nil || isTestName(path.Base(file.Path)) || testFolders.HasAny(folders) || mockWords.HasAny(folders) {
			continue
		}
		for _, module := range file.Code.Imports {
			for name := range strings.SplitSeq(module, "/") {
				names[name] = true
			}
		}
	}
	return names
}
