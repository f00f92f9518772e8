package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// MSBuild reads a C#, F# or Visual Basic project.
func MSBuild(f *format.File) error {
	p := start(f, "nuget")
	p.noteFetched()
	p.name(projectName(f.Path), 1)
	root, err := tree.XML(f.Text)
	for _, group := range root.Each() {
		switch strings.ToLower(group.Key) {
		case "sdk":
			sdk, _, _ := strings.Cut(cmp.Or(group.Value, group.Text("Name")), "/")
			p.Mark("sdk", sdk)
		case "propertygroup":
			p.readProperties(group)
		case "itemgroup":
			for _, item := range group.Items {
				p.readItem(item)
			}
		}
	}
	return err
}

func projectName(file string) string {
	return strings.TrimSuffix(path.Base(file), path.Ext(file))
}

func (p project) readProperties(group *tree.Node) {
	for _, property := range group.Items {
		p.Mark("property", property.Key+"="+property.Value)
		switch {
		case property.Key == "PackageId" && !strings.Contains(property.Value, "$"):
			p.name(property.Value, property.Line)
		case property.Key == "AssemblyName" && !strings.Contains(property.Value, "$") && p.Line == 1 && isPacked(group):
			p.name(property.Value, property.Line) // PackageId's default
		case property.Key == "Description":
			p.Summary = value.Plain(property.Value)
		}
	}
}

// isPacked says whether a group of properties describes a NuGet package.
func isPacked(group *tree.Node) bool {
	return slices.ContainsFunc(group.Items, func(property *tree.Node) bool {
		return strings.HasPrefix(property.Key, "Package") && !strings.HasPrefix(property.Key, "PackageTarget") ||
			(property.Key == "IsPackable" || property.Key == "GeneratePackageOnBuild") && strings.EqualFold(property.Value, "true")
	})
}

func (p project) readItem(item *tree.Node) {
	include := format.Slashed(item.Text("Include"))
	if include == "" {
		return
	}
	switch strings.ToLower(item.Key) {
	case "packagereference", "frameworkreference", "reference":
		name, _, _ := strings.Cut(include, ",")
		dev := strings.EqualFold(item.Text("PrivateAssets"), "all")
		p.depend(signal.Dependency{Name: name, Version: item.Text("Version"), Dev: dev, Line: item.Line})
	case "projectreference":
		p.depend(signal.Dependency{Name: projectName(include), Path: path.Dir(include), Line: item.Line})
	case "protobuf":
		side := strings.ToLower(cmp.Or(item.Text("GrpcServices"), "both"))
		use := signal.ContractUse{
			Path: include, Server: side == "server" || side == "both", Client: side == "client" || side == "both", Line: item.Line,
		}
		p.Contracts = append(p.Contracts, use)
	case "openapireference":
		p.Contracts = append(p.Contracts, signal.ContractUse{Path: include, Client: true, Line: item.Line})
	}
}
