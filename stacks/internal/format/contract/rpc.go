package contract

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Proto reads the services and types of a proto file. It goes by tokens, because the
// parser github.com/emicklei/proto never returns from a file that ends inside an rpc.
func Proto(f *format.File) error {
	c := &signal.Contract{Kind: signal.Proto}
	tokens := script.Scan(f.Text, "//")
	protoTypes(f, tokens)
	depth, inService := 0, false
	// ofService is the mark of the service that is open, for all its methods.
	var ofService signal.Deprecation
	for i, token := range tokens {
		switch {
		case token.Is("{"):
			if depth++; depth > format.MaxDepth {
				return format.ErrTooDeep
			}
		case token.Is("}"):
			if depth--; inService && depth == 0 {
				deprecate(c.Services[len(c.Services)-1].Methods, ofService)
				inService, ofService = false, signal.Deprecation{}
			}
		case inService && token.Is("option") && tokens.At(i+1).Is("deprecated") && tokens.At(i+3).Is("true"):
			if methods := c.Services[len(c.Services)-1].Methods; depth > 1 {
				deprecate(methods[max(0, len(methods)-1):], signal.Deprecation{Line: token.Line})
			} else {
				ofService.Line = token.Line
			}
		case depth == 0 && token.Is("package"):
			c.Package = tokens.At(i + 1).Text
		case depth == 0 && token.Is("option") && format.HasAnySuffix(tokens.At(i+1).Text, "_package", "_namespace"):
			c.CodePackages = append(c.CodePackages, strings.Split(value.Plain(tokens.At(i+3).Text), ";")...)
		case depth == 0 && token.Is("service") && tokens.At(i+2).Is("{"):
			c.Services, inService = append(c.Services, signal.RPCService{Name: tokens[i+1].Text, Line: token.Line}), true
		case inService:
			serviceToken(&c.Services[len(c.Services)-1], tokens[i:], depth)
		}
	}
	return finish(f, c, depth)
}

func deprecate(methods []signal.RPCMethod, mark signal.Deprecation) {
	for i := range methods {
		methods[i].Deprecated = cmp.Or(methods[i].Deprecated, mark)
	}
}

// serviceToken reads the start of a method, or a verb and path among the last method's options.
func serviceToken(service *signal.RPCService, rest script.Tokens, depth int) {
	switch word := rest[0]; {
	case depth == 1 && word.Is("rpc") && rest.At(2).Is("("):
		service.Methods = append(service.Methods, signal.RPCMethod{Name: rest[1].Text, Line: word.Line, Exchange: protoExchange(rest[2:])})
	case depth > 1 && len(service.Methods) > 0 && word.Kind == script.Word && strings.HasPrefix(rest.At(2).Text, "/"):
		if method := &service.Methods[len(service.Methods)-1]; slices.Contains([]string{"get", "put", "post", "delete", "patch"}, word.Text) {
			method.HTTP = append(method.HTTP,
				signal.Route{Method: strings.ToUpper(word.Text), Path: bindingPath(rest[2].Text), Operation: method.Name, Line: word.Line})
		}
	}
}

// finish keeps a contract that has services, and reports brackets left open.
func finish(f *format.File, c *signal.Contract, depth int) error {
	if len(c.Services) > 0 {
		f.Contract = c
	}
	if depth != 0 {
		return format.Faultf(1+strings.Count(strings.TrimSpace(f.Text), "\n"), "the file's brackets do not match")
	}
	return nil
}

// bindingPath spells out a parameter's pattern: /v1/{name=shelves/*} is /v1/shelves/{name}.
func bindingPath(template string) string {
	var path strings.Builder
	for {
		before, rest, _ := strings.Cut(template, "{")
		parameter, after, closed := strings.Cut(rest, "}")
		path.WriteString(before)
		if !closed {
			return value.Plain(path.String())
		}
		name, pattern, found := strings.Cut(parameter, "=")
		if !found {
			pattern = "*"
		}
		name = name[strings.LastIndexByte(name, '.')+1:]
		path.WriteString(strings.Replace(strings.Replace(pattern, "**", "{"+name+"...}", 1), "*", "{"+name+"}", maxRefs))
		template = after
	}
}

// Thrift reads the services of a Thrift file.
func Thrift(f *format.File) error {
	c := &signal.Contract{Kind: signal.Thrift}
	tokens := script.Scan(f.Text, "//", "#")
	depth, inService := 0, false
	for i, token := range tokens {
		switch {
		case token.Is("{") || token.Is("("):
			depth++
		case token.Is("}") || token.Is(")"):
			depth--
			inService = inService && depth > 0
		case depth == 0 && token.Is("namespace"):
			if name := tokens.At(i + 2).Text; !slices.Contains(c.CodePackages, name) && len(c.CodePackages) < maxRefs {
				c.CodePackages = append(c.CodePackages, name)
			}
		case depth == 0 && token.Is("service"):
			c.Services, inService = append(c.Services, signal.RPCService{Name: tokens.At(i + 1).Text, Line: token.Line}), true
		case inService && depth == 1 && token.Kind == script.Word && tokens.At(i+1).Is("(") && !token.Is("throws"):
			service := &c.Services[len(c.Services)-1]
			service.Methods = append(service.Methods, signal.RPCMethod{Name: token.Text, Line: token.Line})
		}
	}
	return finish(f, c, depth)
}
