package needle_test

import (
	"reflect"
	"regexp"
	"strings"
	"testing"

	"estate/stacks/internal/needle"
)

func FuzzNeedleAgreesWithTheLibrary(f *testing.F) {
	f.Add("a fastify app", "fastify")
	f.Add("ends with Z", "with Z")
	f.Add("Z starts", "a Z")
	f.Add(strings.Repeat("Z", 100)+"aZ", "aZ")
	f.Add(strings.Repeat("Z", 100), "aZ")
	f.Add("short", "shorter")
	f.Add("any", "")
	f.Fuzz(func(t *testing.T, text, literal string) {
		if got, want := needle.Of(literal).Index(text), strings.Index(text, literal); got != want {
			t.Errorf("found at %d, want %d", got, want)
		}
	})
}

func FuzzRegexpAgreesWithTheLibrary(f *testing.F) {
	const text = "a href={x}\r\nhref=\n{y} HREF={z} href={w}\n\xff\nend"
	for _, pattern := range []string{
		`\bhref=\{(\w)`, `href=\s*\{(\w)`, `(?i)href=\{(\w)`, `(?m)^href=$`, `^href`, `href=$`, `(?s)x.*y`, `x[^a]*y`, `=\n\{`,
		`(none)?href`, `(?:none)*end`, `none|end`, `none|\w`, `(a )?href|(HREF)`, `\x{FFFD}`, `x?`, `(?:e|none)+nd`,
	} {
		f.Add(pattern, text)
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		ours, err := needle.Compile(pattern)
		if err != nil {
			return
		}
		plain := regexp.MustCompile(pattern)
		if got, want := ours.FindAll(text), plain.FindAllStringSubmatchIndex(text, -1); !reflect.DeepEqual(got, want) {
			t.Errorf("all matches are %v, want %v", got, want)
		}
		if got, want := ours.Find(text), plain.FindStringSubmatchIndex(text); !reflect.DeepEqual(got, want) {
			t.Errorf("the first match is %v, want %v", got, want)
		}
	})
}
