package contract

import (
	"slices"
	"strings"

	"github.com/emicklei/proto"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Proto reads the services of a proto file.
func Proto(f *format.File) error {
	if !f.Has("service") {
		return nil
	}
	if err := format.CheckDepth(f.Text); err != nil {
		return err
	}
	parser := proto.NewParser(strings.NewReader(f.Text))
	parser.Filename("proto")
	file, err := parser.Parse()
	c := &signal.Contract{Kind: signal.Proto}
	for _, element := range file.Elements {
		switch element := element.(type) {
		case *proto.Package:
			c.Package = element.Name
		case *proto.Option:
			if format.HasAnySuffix(element.Name, "_package", "_namespace") {
				c.CodePackages = append(c.CodePackages, strings.Split(value.Plain(element.Constant.Source), ";")...)
			}
		case *proto.Service:
			c.Services = append(c.Services, protoService(element))
		}
	}
	if len(c.Services) > 0 {
		f.Contract = c
	}
	if err != nil {
		return format.Faultf(format.LineIn(err.Error(), "proto:"), "not a valid proto file")
	}
	return nil
}

func protoService(from *proto.Service) signal.RPCService {
	service := signal.RPCService{Name: from.Name, Line: from.Position.Line}
	for _, element := range from.Elements {
		rpc, ok := element.(*proto.RPC)
		if !ok {
			continue
		}
		method := signal.RPCMethod{Name: rpc.Name, Line: rpc.Position.Line}
		for _, element := range rpc.Elements {
			if option, ok := element.(*proto.Option); ok {
				if field, isHTTP := strings.CutPrefix(option.Name, "(google.api.http)"); isHTTP {
					addBindings(&method, strings.TrimPrefix(field, "."), &option.Constant, option.Position.Line)
				}
			}
		}
		service.Methods = append(service.Methods, method)
	}
	return service
}

func addBindings(method *signal.RPCMethod, field string, literal *proto.Literal, line int) {
	switch field {
	case "get", "put", "post", "delete", "patch":
		method.HTTP = append(method.HTTP, signal.Route{Method: strings.ToUpper(field), Path: bindingPath(literal.Source), Operation: method.Name, Line: line})
	case "", "additional_bindings":
		for _, item := range literal.OrderedMap {
			addBindings(method, item.Name, item.Literal, line)
		}
		for _, item := range literal.Array {
			addBindings(method, "", item, line)
		}
	}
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
	if len(c.Services) > 0 {
		f.Contract = c
	}
	if depth != 0 {
		return format.Faultf(tokens.At(len(tokens)-1).Line, "the brackets of the Thrift file do not match")
	}
	return nil
}
