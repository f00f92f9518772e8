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
	// chains and library are nil in a stack that has none.
	chains  *chainForms
	library *libraryForms
}

// chainForms lead from a route to a call. Its handler takes the starts of its chains as a sixth argument.
type chainForms struct {
	file File
	// use takes the word of a client. start, step and read take the numbers of the call and of the step, the next, that word and a field.
	use, start, step, read string
}

// libraryForms are a client library and its users.
type libraryForms struct {
	// suffix makes its name of the service's.
	suffix string
	// files take the library's name as their word too, and its exports as the body.
	files []File
	// export is like a stack's call. dependency is a part of a user's manifest, and takes the library's name.
	export, dependency string
	// client and call stand for the stack's. They take the library's name and word; and the numbers of the call and of the export.
	client, call string
}

var stacks = []*stack{&express, &express, &spring, &spring, &spring, &fastAPI, &netHTTP, &aspNet}

// Files returns the files of the nth service, with paths in its folder. The first holds its routes.
func (e *Estate) Files(n int) []File {
	s := &e.Services[n]
	if s.Wraps != nil {
		return s.libraryFiles()
	}
	files := slices.Concat([]File{s.routesFile()}, s.clientFiles(), s.chainFiles(), s.deploymentFiles(n))
	dependencies := ""
	for _, target := range s.targets() {
		if target.Library != "" {
			dependencies += format(s.stack.library.dependency, target.Library)
		}
	}
	for _, file := range s.stack.fixed {
		files = append(files, s.fill(file, "", dependencies))
	}
	files = append(files, File{Path: ".gitignore", Text: s.stack.ignore},
		File{Path: "README.md", Text: fmt.Sprintf("# %s\n\nKeeps the %s records.\n", s.Name, strings.ReplaceAll(s.Name, "-", " "))})
	if e.Spec.Bare {
		return files
	}
	return append(files, s.filler(rand.New(rand.NewPCG(e.Spec.Seed, uint64(n)+1)))...)
}

func (s *Service) fill(form File, word, body string, folder ...any) File {
	args := append([]any{s.Name, snake(word), title(word), body}, folder...)
	return File{Path: format(form.Path, args...), Text: format(form.Text, args...)}
}

func format(form string, args ...any) string {
	if !strings.Contains(form, "%[") {
		return form
	}
	return fmt.Sprintf(form, args...)
}

func snake(words string) string { return strings.ReplaceAll(words, "-", "_") }

func title(words string) (joined string) {
	for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return r == '-' }) {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	return joined
}

func (r Route) spelled(form, id string, n int, starts string) string {
	lower := strings.ToLower(r.Method)
	return format(form, r.Method, title(lower), lower, strings.ReplaceAll(r.Path, "{id}", id), n, starts)
}

func (s *Service) routesFile() File {
	var body strings.Builder
	for n, route := range s.Routes {
		starts := ""
		for i, call := range s.Calls {
			if call.From == route {
				starts += format(s.stack.chains.start, i, 0)
			}
		}
		body.WriteString(route.spelled(s.stack.route, s.stack.routeID, n, starts))
	}
	return s.fill(s.stack.routes, "", body.String())
}

func (s *Service) chainFiles() []File {
	forms := s.stack.chains
	if forms == nil {
		return nil
	}
	var body strings.Builder
	for _, target := range s.targets() {
		body.WriteString(format(forms.use, snake(target.To)))
	}
	for n, call := range s.Calls {
		for step := range call.Depth - 1 {
			body.WriteString(format(forms.step, n, step, step+1))
		}
		body.WriteString(format(forms.read, n, call.Depth-1, 0, snake(call.To), call.Field))
	}
	return []File{s.fill(forms.file, "", body.String())}
}

func (s *Service) libraryFiles() (files []File) {
	var exports strings.Builder
	for n, route := range s.Wraps.Routes {
		exports.WriteString(route.spelled(s.stack.library.export, s.stack.callID, n, ""))
	}
	for _, file := range s.stack.library.files {
		files = append(files, s.fill(file, s.Name, exports.String()))
	}
	return files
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
		if target.Library != "" {
			body = format(s.stack.library.client, target.Library, snake(target.Library)) + body
		}
		for n, call := range s.Calls {
			if call.To == target.To && call.Library != "" {
				body += format(s.stack.library.call, n, call.Export)
			} else if call.To == target.To {
				body += call.spelled(s.stack.call, s.stack.callID, n, "")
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
