package manifest

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/script"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Gradle reads build.gradle and build.gradle.kts.
func Gradle(f *format.File) error {
	g := gradle{project: start(f, "maven"), tokens: script.Scan(f.Text, "//")}
	for i, token := range g.tokens {
		switch {
		case token.Is("{"):
			g.blocks = append(g.blocks, g.blockName(i))
			if len(g.blocks) > format.MaxDepth {
				return format.ErrTooDeep
			}
		case token.Is("}") && len(g.blocks) > 0:
			g.blocks = g.blocks[:len(g.blocks)-1]
		case token.Kind == script.Word:
			g.statement(i)
		}
	}
	g.noteFetched()
	if spec := g.tokens.Named("inputSpec") + g.tokens.Named("inputSpec.set"); spec != "" {
		g.generate(spec, g.tokens.Named("generatorName")+g.tokens.Named("generatorName.set"),
			g.tokens.Named("library")+g.tokens.Named("library.set"), 1)
	}
	return nil
}

// NamedGradle reads a build file that is named after its project's folder, as a settings file can ask.
func NamedGradle(f *format.File) error {
	if name, _, _ := strings.Cut(f.Name, ".gradle"); !strings.EqualFold(name, f.Folder()) {
		return nil
	}
	return Gradle(f)
}

type gradle struct {
	project
	tokens script.Tokens
	// blocks are the names of the open blocks.
	blocks []string
}

// blockName names the block that opens at i: release { and getByName("release") { are both release.
func (g *gradle) blockName(i int) string {
	if g.tokens.At(i - 1).Is(")") {
		return g.tokens.At(i - 2).Text
	}
	return g.tokens.At(i - 1).Text
}

func (g *gradle) inside(block string) bool { return slices.Contains(g.blocks, block) }

func (g *gradle) statement(i int) {
	token := g.tokens[i]
	switch word := token.Text; {
	case g.inside("buildscript"):
	case word == "apply" && !g.inside("subprojects") && g.tokens.Arguments(i).Has("plugin"):
		g.Mark("plugin", g.tokens.Arguments(i).First())
	case g.inside("plugins"):
		g.plugin(i)
	case word == "group" && (len(g.blocks) == 0 || len(g.blocks) == 1 && strings.HasSuffix(g.blocks[0], "projects")):
		g.Group = cmp.Or(value.Plain(g.tokens.Arguments(i).First()), g.Group)
	case word == "applicationId":
		g.Mark("field", word)
	case strings.HasPrefix(word, "mainClass") || strings.HasPrefix(word, "application.mainClass"):
		g.Mark("field", "mainClass")
	case word == "buildConfigField" || word == "resValue":
		g.buildField(i)
	case g.inside("dependencies") && format.HasAnySuffix(strings.ToLower(word), "implementation",
		"api", "compile", "runtime", "compileonly", "runtimeonly"):
		g.dependency(i)
	}
}

func (g *gradle) plugin(i int) {
	token, arguments := g.tokens[i], g.tokens.Arguments(i)
	for j := i; j < i+20 && g.tokens.At(j).Line == token.Line && !g.tokens[j].Is(";"); j++ {
		if g.tokens[j].Is("false") {
			return
		}
	}
	switch token.Text {
	case "id":
		g.Mark("plugin", arguments.First())
	case "kotlin":
		g.Mark("plugin", "org.jetbrains.kotlin."+arguments.First())
	case "alias":
		g.Mark("plugin", arguments.At(0).Text)
	case "application", "war":
		g.Mark("plugin", token.Text)
	}
}

func (g *gradle) dependency(i int) {
	arguments := g.tokens.Arguments(i)
	name, wanted := arguments.First(), arguments.Named("version")
	switch first := arguments.At(0); {
	case arguments.Has("group"):
		name = arguments.Named("group") + ":" + arguments.Named("name")
	case arguments.Has("project"):
		name = ":" + strings.TrimPrefix(name, ":")
	case strings.HasPrefix(first.Text, "projects."):
		name = strings.ReplaceAll(strings.TrimPrefix(first.Text, "projects"), ".", ":")
	case strings.HasPrefix(first.Text, "libs."):
		name = first.Text
	default:
		name, wanted = coordinates(name), versionIn(name)
	}
	dev := strings.Contains(strings.ToLower(g.tokens[i].Text), "test")
	g.depend(signal.Dependency{Name: name, Version: wanted, Dev: dev, Line: g.tokens[i].Line})
}

// coordinates drops the version from group:artifact:version.
func coordinates(notation string) string {
	parts := strings.Split(notation, ":")
	if len(parts) < 2 {
		return ""
	}
	return parts[0] + ":" + parts[1]
}

// versionIn returns the last part of group:artifact:version.
func versionIn(notation string) string {
	if parts := strings.Split(notation, ":"); len(parts) > 2 {
		return parts[2]
	}
	return ""
}

// buildField reads buildConfigField("String", NAME, VALUE), for the build type or flavour around it.
func (g *gradle) buildField(i int) {
	texts := g.tokens.Arguments(i).Strings()
	if len(texts) < 2 {
		return
	}
	entry := tree.Entry{Key: texts[1], Line: g.tokens[i].Line}
	if len(texts) == 3 {
		entry.Value = strings.Trim(texts[2], `"`)
	}
	config := signal.Config{Settings: value.Shell.Settings([]tree.Entry{entry})}
	if g.inside("buildTypes") || g.inside("productFlavors") {
		config.Env = strings.ToLower(g.blocks[len(g.blocks)-1])
	}
	if last := len(g.Configs) - 1; last >= 0 && g.Configs[last].Env == config.Env {
		g.Configs[last].Settings = append(g.Configs[last].Settings, config.Settings...)
	} else {
		g.Configure(config)
	}
}

// GradleSettings reads settings.gradle and settings.gradle.kts.
func GradleSettings(f *format.File) error {
	p := start(f, "maven")
	tokens := script.Scan(f.Text, "//")
	for i, token := range tokens {
		switch {
		case token.Is("rootProject.name"):
			p.name(tokens.Arguments(i).First(), token.Line)
		case token.Is("include"):
			for _, member := range tokens.Arguments(i).Strings() {
				p.Members = append(p.Members, strings.ReplaceAll(strings.TrimPrefix(member, ":"), ":", "/"))
			}
		}
	}
	return nil
}

// VersionCatalog reads gradle/libs.versions.toml.
func VersionCatalog(f *format.File) error {
	p := start(f, "maven")
	p.Auxiliary = true
	if f.Folder() == "gradle" {
		p.Root = ".."
	}
	root, err := tree.TOML(f.Text)
	for _, item := range root.Each("libraries") {
		notation := cmp.Or(item.Value, item.Text("module"), item.Text("group")+":"+item.Text("name"))
		shared := root.Text("versions", cmp.Or(item.Text("version", "ref"), item.Text("version.ref")))
		p.depend(signal.Dependency{
			Name: coordinates(notation), Version: cmp.Or(versionIn(notation), item.Text("version"), shared), Line: item.Line,
		})
	}
	return err
}

// SBT reads build.sbt.
func SBT(f *format.File) error {
	p := start(f, "sbt")
	tokens := script.Scan(f.Text, "//")
	p.name(tokens.Named("name"), 1)
	for i, token := range tokens {
		if name := token.Text[strings.LastIndexByte(token.Text, '.')+1:]; name == "PlayScala" || name == "PlayJava" {
			p.Mark("plugin", name)
		}
		if token.Kind != script.String || !tokens.At(i+1).Is("%") || tokens.At(i-1).Is("%") {
			continue
		}
		artifact := tokens[i+1 : min(i+5, len(tokens))].First()
		p.depend(signal.Dependency{Name: token.Text + ":" + artifact, Line: token.Line})
	}
	return nil
}
