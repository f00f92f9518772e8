// Package route puts the path templates of all frameworks into one form, and
// matches paths against them, and topics against subscriptions.
//
// In that form a path starts with "/" and has no final one. A parameter is
// {name}, an optional one {name?}, and a final catch-all {name...}. Letter case
// is kept, and ignored in comparisons.
package route

import "strings"

// Normalize returns path in the common form, without its query. It reads :id,
// <int:id>, {id:int}, [id], (?P<id>…), ${id}, *, **, *rest, {*rest} and [...rest].
func Normalize(path string) string {
	if isPlain(path) {
		return path
	}
	path = strings.TrimSpace(path)
	if strings.Contains(path, "(") {
		path = strings.ReplaceAll(path, "(.:format)", "")
	}
	pieces := split(path)
	var out strings.Builder
	out.Grow(len(path) + 1)
	for i, piece := range pieces {
		if piece = normalizeSegment(piece, i == len(pieces)-1); piece != "" {
			out.WriteByte('/')
			out.WriteString(piece)
		}
	}
	if out.Len() == 0 {
		return "/"
	}
	return out.String()
}

// Variants returns the templates that a normalized one stands for: itself, or
// one for each number of its optional parameters that is given.
func Variants(template string) []string {
	if !strings.Contains(template, "?}") {
		return []string{template}
	}
	var variants []string
	path := ""
	for _, segment := range Segments(template) {
		if strings.HasSuffix(segment, "?}") && isParameter(segment) {
			variants = append(variants, "/"+strings.TrimPrefix(path, "/"))
		}
		path += "/" + strings.ReplaceAll(segment, "?}", "}")
	}
	return append(variants, path)
}

// Segments returns the parts between the slashes of a normalized path.
func Segments(path string) []string {
	if path = strings.Trim(path, "/"); path == "" {
		return nil
	}
	return strings.Split(path, "/")
}

// Key is equal for two templates that differ only in syntax, letter case and
// the names of their parameters.
func Key(template string) string {
	var out strings.Builder
	for _, segment := range Segments(Normalize(template)) {
		out.WriteByte('/')
		out.WriteString(segmentKey(segment))
	}
	if out.Len() == 0 {
		return "/"
	}
	return out.String()
}

// Literals returns the segments of a normalized path that hold no parameter.
func Literals(path string) []string {
	var literals []string
	for _, segment := range Segments(withoutFormat(path)) {
		if !strings.Contains(segment, "{") {
			literals = append(literals, segment)
		}
	}
	return literals
}

// withoutFormat drops the parameter for the format from the end of a template. A request may leave it out.
func withoutFormat(template string) string {
	return strings.TrimSuffix(strings.TrimSuffix(template, ".{_format}"), ".{format}")
}

// IsCatchAll says whether a normalized template ends in a catch-all.
func IsCatchAll(template string) bool { return strings.HasSuffix(template, "...}") }

// Match says whether a request for path reaches template. Both may be in any
// syntax. A parameter in path reaches only a parameter.
func Match(template, path string) bool {
	var table Table[struct{}]
	table.Add(Normalize(template), struct{}{})
	return len(table.Lookup(Normalize(path))) > 0
}

// Best returns the index of the most specific of the templates that a request
// for path reaches, or -1.
func Best(templates []string, path string) int {
	var table Table[int]
	for i, template := range templates {
		table.Add(Normalize(template), i)
	}
	if found := table.Lookup(Normalize(path)); len(found) > 0 {
		return found[0]
	}
	return -1
}

// MethodsMatch says whether two methods can mean the same request. An empty
// method or ANY stands for every HTTP verb.
func MethodsMatch(a, b string) bool {
	return strings.EqualFold(a, b) || isWildcard(a) && isHTTP(b) || isWildcard(b) && isHTTP(a)
}

func isWildcard(method string) bool { return method == "" || strings.EqualFold(method, "ANY") }

func isHTTP(method string) bool {
	switch strings.ToUpper(method) {
	case "RPC", "QUERY", "MUTATION", "SUBSCRIPTION":
		return false
	}
	return true
}
