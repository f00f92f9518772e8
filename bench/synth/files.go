package synth

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// File is a file of a service. Padded, if set, is the size that zero bytes bring it to.
type File struct {
	Path, Text string
	Padded     int
}

// A stack is how one language writes a service, as formats for fmt. Those for files take the
// service's name, a lower-case word, that word in capitals, and a body. The fields say what the others take.
type stack struct {
	// fixed are the manifest, the Dockerfile and the like.
	fixed []File
	// routes holds the routes; client holds the calls to one service, whose name is the word.
	routes, client File
	// route and call take the method in capitals, in title case and in lower case, the path, and a number.
	route, call string
	// routeID and callID stand for {id} in a path.
	routeID, callID string
	// configured takes a variable's name, and literal an address.
	configured, literal string
	// source and test hold code that has no bearing on the map. Their paths take a folder after the body.
	source, test File
	// logic are functions, and check is a test. They take a verb, a noun, that in capitals, another noun and a number.
	logic []string
	check string
	// ignore is the .gitignore.
	ignore string
}

var stacks = []*stack{&express, &express, &spring, &spring, &spring, &fastAPI, &netHTTP, &aspNet}

// Files returns the files of the nth service, with paths in its folder. The first holds its routes.
func (e *Estate) Files(n int) []File {
	s := &e.Services[n]
	files := slices.Concat([]File{s.routesFile()}, s.clientFiles(), s.deploymentFiles(n))
	for _, file := range s.stack.fixed {
		files = append(files, s.fill(file, "", ""))
	}
	files = append(files, File{Path: ".gitignore", Text: s.stack.ignore},
		File{Path: "README.md", Text: fmt.Sprintf("# %s\n\nKeeps the %s records.\n", s.Name, strings.ReplaceAll(s.Name, "-", " "))})
	if e.Spec.Bare {
		return files
	}
	return append(files, s.filler(rand.New(rand.NewPCG(e.Spec.Seed, uint64(n)+1)))...)
}

func (s *Service) fill(form File, word, body string, folder ...any) File {
	args := append([]any{s.Name, strings.ReplaceAll(word, "-", "_"), title(word), body}, folder...)
	return File{Path: format(form.Path, args...), Text: format(form.Text, args...)}
}

func format(form string, args ...any) string {
	if !strings.Contains(form, "%[") {
		return form
	}
	return fmt.Sprintf(form, args...)
}

func title(words string) (joined string) {
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == '-' }) {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	return joined
}

func (r Route) spelled(form, id string, n int) string {
	lower := strings.ToLower(r.Method)
	return format(form, r.Method, title(lower), lower, strings.ReplaceAll(r.Path, "{id}", id), n)
}

func (s *Service) routesFile() File {
	var body strings.Builder
	for n, route := range s.Routes {
		body.WriteString(route.spelled(s.stack.route, s.stack.routeID, n))
	}
	return s.fill(s.stack.routes, "", body.String())
}

func variableFor(service string) string {
	return strings.ToUpper(strings.ReplaceAll(service, "-", "_")) + "_URL"
}
func addressOf(service string) string { return "http://" + service + ":8080" }

// targets has the first call to each service.
func (s *Service) targets() []Call {
	return slices.CompactFunc(slices.Clone(s.Calls), func(a, b Call) bool { return a.To == b.To })
}

func (s *Service) clientFiles() (files []File) {
	for _, target := range s.targets() {
		body := format(s.stack.literal, addressOf(target.To))
		if target.Configured {
			body = format(s.stack.configured, variableFor(target.To))
		}
		for n, call := range s.Calls {
			if call.To == target.To {
				body += call.spelled(s.stack.call, s.stack.callID, n)
			}
		}
		files = append(files, s.fill(s.stack.client, target.To, body))
	}
	return files
}

// deploymentFiles gives the variables their values: in the compose file, or for every third service in a .env.
func (s *Service) deploymentFiles(n int) []File {
	env, listed := "LOG_LEVEL=info\n", "      LOG_LEVEL: info\n"
	for _, target := range s.targets() {
		if target.Configured {
			env += variableFor(target.To) + "=" + addressOf(target.To) + "\n"
			listed += "      " + variableFor(target.To) + ": " + addressOf(target.To) + "\n"
		}
	}
	compose := fmt.Sprintf("services:\n  db:\n    image: postgres:16\n  %s:\n    build: .\n    depends_on: [db]\n", s.Name)
	if n%3 == 0 {
		return []File{{Path: "compose.yaml", Text: compose + "    env_file: .env\n"}, {Path: ".env", Text: env}}
	}
	return []File{{Path: "compose.yaml", Text: compose + "    environment:\n" + listed}}
}
