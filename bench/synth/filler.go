package synth

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// A fillerKind is a kind of file that has no bearing on the map. Shares and sizes follow
// a count of 18,500 files in nine public systems. Sizes are log-normal.
type fillerKind struct {
	percent        int
	median, spread float64
	make           func(d *drawer, size int) File
}

var fillerKinds = []fillerKind{
	{50, 1500, 1.5, (*drawer).source},
	{14, 3400, 1.1, (*drawer).test},
	{3, 800, 1.3, (*drawer).workflow},
	{10, 1300, 2.0, (*drawer).data},
	{18, 850, 2.0, (*drawer).prose},
	{5, 14600, 2.0, (*drawer).image},
}

// drawer makes the filler of one service.
type drawer struct {
	*Service
	random       *rand.Rand
	nouns, verbs []string
	folders      []string
	serial       int
}

// filler brings a service to 100 files on average, with a long tail.
func (s *Service) filler(random *rand.Rand) (files []File) {
	d := &drawer{Service: s, random: random, nouns: strings.Fields(domainWords), verbs: strings.Fields(verbWords)}
	count := d.logNormal(63, 0.8, 2000)
	for range 1 + count/6 {
		d.folders = append(d.folders, pick(random, d.nouns)+pick(random, []string{"", "", "/model", "/rules", "/view"}))
	}
	for range count {
		at := random.IntN(100)
		for _, kind := range fillerKinds {
			if at -= kind.percent; at < 0 {
				files = append(files, kind.make(d, d.logNormal(kind.median, kind.spread, 500*kind.median)))
				break
			}
		}
	}
	return files
}

func (d *drawer) logNormal(median, spread, most float64) int {
	return 1 + int(min(median*math.Exp(spread*d.random.NormFloat64()), most))
}

func (d *drawer) name() string {
	d.serial++
	return fmt.Sprintf("%s-%s%d", pick(d.random, d.nouns), pick(d.random, d.nouns), d.serial)
}

// repeat fills forms, which take what a stack's logic does, until there are size bytes.
func (d *drawer) repeat(size int, forms ...string) string {
	var body strings.Builder
	for body.Len() < size {
		d.serial++
		noun := pick(d.random, d.nouns)
		fmt.Fprintf(&body, pick(d.random, forms), pick(d.random, d.verbs), noun, title(noun), pick(d.random, d.nouns)+"s", d.serial)
	}
	return body.String()
}

func (d *drawer) code(form File, size int, functions ...string) File {
	return d.fill(form, d.name(), d.repeat(max(1, size-len(form.Text)), functions...), pick(d.random, d.folders))
}

func (d *drawer) source(size int) File { return d.code(d.stack.source, size, d.stack.logic...) }
func (d *drawer) test(size int) File   { return d.code(d.stack.test, size, d.stack.check) }

func (d *drawer) workflow(size int) File {
	return File{
		Path: ".github/workflows/" + d.name() + ".yml",
		Text: "on: push\njobs:\n  build:\n    runs-on: ubuntu-latest\n    steps:\n" + d.repeat(size,
			"      - name: %[1]s the %[4]s\n        run: make %[2]s-%[5]d\n"),
	}
}

func (d *drawer) data(size int) File {
	return File{
		Path: pick(d.random, []string{"locales/", "locales/", "seed/"}) + d.name() + ".json",
		Text: "{\n" + d.repeat(size, "  \"%[2]s.%[1]s.%[5]d\": \"Could not %[1]s the %[4]s of this %[2]s\",\n") + "  \"ok\": \"Done\"\n}\n",
	}
}

func (d *drawer) prose(size int) File {
	form := pick(d.random, []File{
		{Path: "docs/%s.md", Text: "To %[1]s a %[2]s, first list its %[4]s (step %[5]d).\n"},
		{Path: "assets/styles/%s.css", Text: ".%[2]s-%[5]d > .%[4]s {\n  margin: 0 auto;\n}\n"},
		{Path: "assets/pages/%s.html", Text: "<li class=\"%[2]s\"><a href=\"#%[4]s-%[5]d\">%[3]s</a></li>\n"},
		{Path: "db/migrations/%s.sql", Text: "ALTER TABLE %[4]s ADD COLUMN %[2]s_%[5]d TEXT;\n"},
	})
	return File{Path: fmt.Sprintf(form.Path, d.name()), Text: d.repeat(size, form.Text)}
}

func (d *drawer) image(size int) File {
	return File{Path: "assets/images/" + d.name() + ".png", Text: "\x89PNG\r\n\x1a\n", Padded: size + 16}
}
