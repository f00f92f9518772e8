package gateway

import (
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Apache reads the ProxyPass rules of Apache httpd, of which the first that fits wins.
func Apache(f *format.File) {
	var hosts []string
	location, number := "", 0
	for line := range strings.Lines(f.Text) {
		number++
		words := strings.Fields(strings.ReplaceAll(strings.Trim(line, " \t\n<>"), `"`, ""))
		if len(words) == 0 {
			continue
		}
		switch name, arguments := strings.ToLower(words[0]), words[1:]; name {
		case "virtualhost":
			hosts = nil
		case "servername", "serveralias":
			hosts = append(hosts[:len(hosts):len(hosts)], Hosts(arguments)...)
		case "location", "/location":
			location = strings.Join(arguments, " ")
		case "proxypass":
			if location != "" {
				arguments = append([]string{location}, arguments...)
			}
			if len(arguments) > 1 && format.HasAnyPrefix(arguments[1], "http", "ws", "ajp", "${") {
				origin, base := splitAddress(arguments[1])
				Add(f, signal.Forward{
					Path: arguments[0], Hosts: hosts, Upstream: upstream(origin), Line: number,
					Rewrites: []signal.Rewrite{ReplacePrefix(value.Plain(arguments[0]), base)},
				})
			}
		}
	}
}
