package manifest

import (
	"cmp"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// POM reads pom.xml.
func POM(f *format.File) error {
	p := start(f, "maven")
	root, err := tree.XML(f.Text)
	if id := root.Get("artifactId"); id != nil {
		p.name(id.Value, id.Line)
	}
	p.Group = cmp.Or(root.Text("groupId"), root.Text("parent", "groupId"))
	p.Summary = value.Plain(strings.Join(strings.Fields(root.Text("description")), " "))
	p.noteFetched()
	p.Members = root.Texts("modules")
	p.Mark("packaging", cmp.Or(root.Text("packaging"), "jar"))
	for _, item := range root.Each("dependencies") {
		group := item.Text("groupId")
		if format.HasAnySuffix(group, "project.groupId}", "parent.groupId}") {
			group = p.Group
		}
		if id := item.Get("artifactId"); id != nil {
			wanted := item.Text("version")
			wanted = cmp.Or(root.Text("properties", strings.Trim(wanted, "${}")), wanted)
			p.depend(signal.Dependency{Name: group + ":" + id.Value, Version: wanted, Dev: item.Text("scope") == "test", Line: id.Line})
		}
	}
	p.Parent = value.Plain(root.Text("parent", "artifactId"))
	for _, plugin := range root.Each("build", "plugins") {
		p.Mark("plugin", plugin.Text("artifactId"))
		if len(plugin.Find("mainClass")) > 0 {
			p.Mark("field", "mainClass")
		}
		for _, configuration := range plugin.Find("configuration") {
			if spec := configuration.Get("inputSpec"); spec != nil {
				generator := cmp.Or(configuration.Text("generatorName"), configuration.Text("language"))
				p.generate(cmp.Or(root.Text("properties", strings.Trim(spec.Value, "${}")), spec.Value),
					generator, configuration.Text("library"), spec.Line)
			}
		}
	}
	return err
}

// generate records a use of OpenAPI Generator, whose generator and library say which side it writes.
func (p project) generate(spec, generator, library string, line int) {
	if strings.HasPrefix(spec, "$") {
		_, spec, _ = strings.Cut(spec, "/")
	}
	server := (strings.Contains(generator, "spring") || strings.Contains(generator, "server") || strings.HasPrefix(generator, "jaxrs")) &&
		!format.HasAnyPrefix(library, "spring-cloud", "spring-http-interface")
	if spec = value.Plain(spec); spec != "" && generator != "" {
		p.Contracts = append(p.Contracts, signal.ContractUse{Path: spec, Server: server, Client: !server, Line: line})
	}
}
