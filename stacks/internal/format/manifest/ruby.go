package manifest

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/signal"
)

// Gemfile reads a Gemfile.
func Gemfile(f *format.File) error {
	start(f, "gem").readRubyList("gem")
	return nil
}

// readRubyList reads the calls of word, each of which names a dependency.
func (p project) readRubyList(word string) {
	tokens := script.Scan(p.Text, "#")
	devGroup := false
	for i, token := range tokens {
		switch {
		case token.Is("group") && tokens.At(i-1).Line != token.Line:
			devGroup = onlyForDevelopment(tokens.Arguments(i))
		case token.Is("end"):
			devGroup = false
		case word == "gem" && token.Is("gemspec") && tokens.At(i-1).Line != token.Line:
			// The Gemfile of a gem, whose other gems serve its tests.
			p.Mark("field", "gemspec")
		case token.Is(word):
			arguments := tokens.Arguments(i)
			p.depend(signal.Dependency{
				Name:    arguments.First(),
				Path:    arguments.Named("path"),
				URL:     arguments.Named("git"),
				Version: cmp.Or(secondArgument(arguments), arguments.Named("tag"), arguments.Named("ref"), arguments.Named("branch")),
				Dev:     devGroup || onlyForDevelopment(arguments),
				Line:    token.Line,
			})
		}
	}
}

// secondArgument returns the string in `"name", "~> 1.2"`.
func secondArgument(arguments script.Tokens) string {
	if second := arguments.At(2); second.Kind == script.String {
		return second.Text
	}
	return ""
}

func onlyForDevelopment(arguments script.Tokens) bool {
	return (arguments.Has("test") || arguments.Has("development") || arguments.Has("dev")) &&
		!arguments.Has("production") && !arguments.Has("prod")
}

// Gemspec reads a .gemspec file.
func Gemspec(f *format.File) error {
	p := start(f, "gem")
	p.name(projectName(f.Path), 1)
	p.Mark("field", "gemspec")
	tokens := script.Scan(f.Text, "#")
	for i, token := range tokens {
		if token.Kind == script.Word && strings.HasSuffix(token.Text, "_dependency") {
			arguments, dev := tokens.Arguments(i), strings.Contains(token.Text, "development")
			p.depend(signal.Dependency{Name: arguments.First(), Version: secondArgument(arguments), Dev: dev, Line: token.Line})
		}
	}
	return nil
}
