// Package scope tells a service's own files from its tests, examples, docs,
// dependencies and build output, by their paths alone.
package scope

import (
	"path"
	"slices"
	"strings"

	"estate/stacks/internal/format"
)

// place is what the folders above have shown.
type place struct {
	parent string
	// source is set below a folder where code is kept; packaged below one whose
	// subfolders are a package's or a route's name, and so may be called anything.
	source, packaged, assets bool
	// inSrc is set below src, where no build puts its output.
	inSrc bool
}

// SkipsDir reports whether nothing in a folder belongs to a service.
func SkipsDir(dir string) bool {
	_, skipped := descend(dir)
	return skipped
}

func descend(dir string) (at place, skipped bool) {
	for written := range strings.SplitSeq(dir, "/") {
		name := strings.ToLower(written)
		if !at.source && at.holdsServices(name) {
			at.parent = ""
			continue
		}
		if isForeign(name) || at.skips(name, written) {
			return at, true
		}
		switch name {
		case "src":
			// What lay above was a project's name, whatever it looked like.
			at = place{source: true, inSrc: true}
		case "source", "sources", "lib", "internal", "pkg", "cmd", "app":
			at.source = true
		case "java", "kotlin", "scala", "groovy":
			at.packaged = at.packaged || at.source
		case "com", "org":
			at.packaged = true
		case "pages", "routes", "controllers", "handlers":
			at.source, at.packaged = true, true
		case "api":
			at.packaged = at.packaged || at.parent == "app"
		case "static", "public", "assets", "wwwroot", "webapp", "www":
			at.assets = !at.packaged
		}
		at.parent = name
	}
	return at, false
}

// holdsServices says whether a name that mostly marks something else is here that of a service.
func (at place) holdsServices(name string) bool {
	switch name {
	case "docs", "doc", "documentation", "samples", "vendor", "vendors", "fixtures":
		return at.parent == "services" || at.parent == "microservices"
	}
	return false
}

// isForeign knows the folders that tools own, wherever they lie.
func isForeign(name string) bool {
	switch name {
	case "node_modules", "bower_components", "jspm_packages", "site-packages", "pods", "carthage", "deriveddata", "roku_modules", "_build",
		"__pycache__", "__tests__", "__test__", "__mocks__", "__fixtures__", "__snapshots__", "testdata", "test-data", "test_data", "lcov-report",
		".git", ".hg", ".svn", ".idea", ".vscode", ".vs", ".gradle", ".mvn", ".venv", "venv",
		".tox", ".terraform", ".next", ".nuxt", ".svelte-kit",
		".angular", ".yarn", ".dart_tool", ".build", ".cache", ".turbo", ".serverless", ".expo", ".storybook", ".devcontainer", ".circleci",
		".husky", ".estate", ".claude", ".cursor", ".mypy_cache", ".pytest_cache", ".changeset", "_next", "storybook-static":
		return true
	}
	return format.HasAnySuffix(name, ".egg-info", ".xcassets", ".lproj", ".xcframework", ".docc")
}

func (at place) skips(name, written string) bool {
	switch {
	case at.parent == ".github":
		return true
	case at.packaged:
		return name == "tests" || name == "mocks"
	case isTests(name, written, at.parent), isOutput(name, at.parent) && (!at.inSrc || name != "resources" && name != "reports"):
		return true
	case at.parent == "vendor" && (strings.Contains(name, ".") || name == "bundle" || isComposerVendor(name)):
		return true
	case at.parent == "docs" || at.parent == "doc":
		return !at.source && !slices.Contains([]string{"openapi", "swagger", "asyncapi"}, name)
	}
	switch name {
	case "examples", "example", "pacts", "pact", "fixtures", "mocks", "mock", "cassettes", "wiremock":
		return true
	case "samples", "sample", "documentation", "dist", "third_party", "third-party", "thirdparty",
		"benchmarks", "fuzz", "buildsrc", "build-logic", "fastlane":
		return !at.source
	case "vendor", "vendors":
		return !at.source || at.assets
	case "lib", "libs", "plugins":
		return at.assets
	}
	return !at.source && isRetiredDocs(name)
}

// isComposerVendor knows the makers of the packages that most PHP projects bring in.
func isComposerVendor(name string) bool {
	switch name {
	case "composer", "laravel", "illuminate", "symfony", "doctrine", "guzzlehttp", "psr", "phpunit", "monolog", "league", "nesbot", "spatie":
		return true
	}
	return false
}

// isRetiredDocs knows old-docs and docs_archive, but not api-docs, which may be a service or hold its contract.
func isRetiredDocs(name string) bool {
	before, after, found := strings.Cut(name, "docs")
	switch strings.Trim(before+after, "-_.") {
	case "old", "legacy", "archive", "archived", "deprecated", "backup":
		return found
	}
	return false
}

func isTests(name, written, parent string) bool {
	// A load generator is deployed, and calls the others for real.
	if strings.Contains(name, "load") {
		return false
	}
	switch name {
	case "test", "tests", "e2e", "cypress", "playwright", "testutil", "testutils", "testfixtures":
		return true
	case "it", "jmh":
		return parent == "src"
	case "java", "kotlin", "resources":
		// Further source sets of tests, by names that code elsewhere may have.
		return slices.Contains([]string{"aat", "acceptance", "functional", "smoke", "integtest", "itest"}, parent)
	}
	if strings.HasSuffix(written, "Tests") || strings.HasSuffix(written, "Test") && parent == "src" ||
		format.HasAnySuffix(name, ".test", ".tests", ".specs", "-e2e") {
		return true
	}
	if !format.HasAnySuffix(name, "test", "tests", "testing") {
		return false
	}
	kind := strings.TrimRight(name[:strings.LastIndex(name, "test")], "-_.")
	switch kind[strings.LastIndexAny(kind, "-_.")+1:] {
	case "unit", "integration", "e2e", "end", "acceptance", "functional", "contract", "component", "smoke", "system", "ui", "api", "android":
		return true
	}
	return false
}

func isOutput(name, parent string) bool {
	switch parent {
	case "target", "build":
		return format.HasAnyPrefix(name, "classes", "test-classes", "generated", "intermediates", "tmp", "reports", "debug",
			"release", "static") || name == "resources" || name == "lib" && parent == "build"
	case "env", "virtualenv":
		return name == "bin"
	case "bin", "obj":
		return name == "debug" || name == "release"
	}
	return false
}

// SkipsFile reports whether a file, or a folder above it, belongs to no service.
// Code says that it is source code; a folder called spec or docs may still hold a contract.
func SkipsFile(file string, code bool) bool {
	dir, name := path.Split(file)
	at, skipped := descend(strings.TrimSuffix(dir, "/"))
	name = strings.ToLower(name)
	switch {
	case skipped:
		return true
	case name == "codeowners":
		return false
	case at.parent == ".github":
		return true
	case (at.parent == "docs" || at.parent == "doc") && !at.source:
		return code || !format.HasAnyPrefix(name, "openapi", "swagger", "asyncapi")
	case code:
		return isTestCode(name) || at.assets && isBundledLibrary(name) || !at.packaged && strings.Contains("/"+dir, "/spec/")
	}
	return isLockOrTool(name) || isTranslation(name, strings.ToLower(dir))
}

func isTestCode(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	return format.HasAnySuffix(stem, ".test", ".spec", ".e2e-spec", ".cy", ".stories", ".mock",
		".pact", ".min", "-min", ".bundle", ".chunk", "_test", "_spec")
}

func isBundledLibrary(name string) bool {
	return format.HasAnyPrefix(name, "jquery", "bootstrap", "angular.", "angular-", "vue.", "react.", "react-dom",
		"lodash", "underscore", "moment", "popper", "d3.", "swagger-ui", "modernizr", "axios.")
}

func isLockOrTool(name string) bool {
	stem := strings.TrimSuffix(name, path.Ext(name))
	if strings.HasPrefix(name, ".") {
		return !strings.HasPrefix(name, ".env") || strings.HasPrefix(name, ".env.test") || name == ".envrc"
	}
	return format.HasAnySuffix(stem, "-lock", ".lock", "-shrinkwrap", ".pact", "-pact", ".postman_collection", "-wrapper", ".dockerignore") ||
		format.HasAnyPrefix(stem, "log4j", "logback", "sonar-", "project.assets") ||
		strings.HasSuffix(name, ".env") && format.HasAnyPrefix(name, "ci.", "test.") || strings.HasSuffix(name, ".dockerignore") ||
		strings.Contains(stem, "compose") && format.HasAnySuffix(stem, "test", "tests", "e2e", ".ci", "-ci")
}

func isTranslation(name, dir string) bool {
	if strings.HasSuffix(name, ".properties") && format.HasAnyPrefix(name, "messages", "validationmessages") {
		return true
	}
	if !format.HasAnySuffix(name, ".json", ".yml", ".yaml", ".properties") ||
		format.HasAnyPrefix(name, "package.", "composer.", "app", "values", "openapi") {
		return false
	}
	for folder := range strings.SplitSeq(dir, "/") {
		switch folder {
		case "locales", "locale", "i18n", "l10n", "translations", "localization", "lang", "strings":
			return true
		}
	}
	return false
}
