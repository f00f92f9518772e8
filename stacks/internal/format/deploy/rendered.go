package deploy

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/helm"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Rendered installs a chart, and reads the objects that it gives.
func Rendered(engine *helm.Engine, in *signal.Installation) (files []*format.File, plain []string) {
	for _, chart := range engine.Install(in) {
		runs, failed := false, false
		plain = append(plain, chart.Plain...)
		for _, output := range chart.Outputs {
			if f := readOutput(output); f.Deployment != nil || len(f.Forwards)+len(f.Problems) > 0 {
				files, failed = append(files, f), failed || len(f.Problems) > 0
				runs = runs || f.Deployment != nil && len(f.Deployment.Workloads) > 0
			}
		}
		if !runs && (failed || chart.Dir == "" && !chart.Library || len(chart.Templates)+len(chart.Parts) == 0) {
			files = append(files, byConvention(in, chart))
		}
	}
	return files, plain
}

// untagged finds an image whose tag is given on the command line. It ends with a colon, which YAML does not allow.
var untagged = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(image: +[^"'\s]*): *$`) })

func readOutput(output helm.Output) *format.File {
	f := format.New(output.Path, []byte(output.Text))
	if f.Has("image:") {
		f.Text = untagged().ReplaceAllString(f.Text, "$1")
	}
	docs, err := helm.Documents(pruned(f.Text), worthParsing)
	for _, doc := range docs {
		if strings.Contains(f.Text, helm.Withheld) {
			doc.Walk(func(node *tree.Node) { node.Value = strings.ReplaceAll(node.Value, helm.Withheld, helm.Hidden) })
		}
		objects{f, signal.Kubernetes}.read(doc)
	}
	if output.Problem != nil {
		f.Problems = []signal.Problem{*output.Problem}
	} else if err != nil {
		f.Problems = []signal.Problem{{Line: output.SourceLine(format.LineIn(err.Error(), "line ")),
			Message: "the template gives no valid YAML with these values"}}
	}
	eachLine(&f.Signals, func(line *int) { *line = output.SourceLine(*line) })
	return f
}

// eachLine visits the line numbers in what Kubernetes objects have given.
func eachLine(s *signal.Signals, visit func(*int)) {
	forwards := func(rules []signal.Forward) {
		for i := range rules {
			visit(&rules[i].Line)
		}
	}
	settings := func(list []signal.Setting) {
		for i := range list {
			visit(&list[i].Line)
		}
	}
	var data func(*signal.Data)
	data = func(d *signal.Data) {
		visit(&d.Line)
		for i := range d.Items {
			data(&d.Items[i])
		}
	}
	forwards(s.Forwards)
	d := cmp.Or(s.Deployment, &signal.Deployment{})
	for i := range d.Workloads {
		visit(&d.Workloads[i].Line)
		settings(d.Workloads[i].Env)
	}
	for i := range d.ConfigMaps {
		visit(&d.ConfigMaps[i].Line)
		settings(d.ConfigMaps[i].Settings)
		forwards(d.ConfigMaps[i].Forwards)
	}
	for i := range d.Services {
		visit(&d.Services[i].Line)
	}
	for i := range d.Feeds {
		visit(&d.Feeds[i].Line)
	}
	for i := range d.Releases {
		visit(&d.Releases[i].Line)
		for j := range d.Releases[i].Sources {
			data(&d.Releases[i].Sources[j].Inline.Root)
		}
	}
}

// byConvention reads what runs from the values of a chart whose templates cannot tell.
func byConvention(in *signal.Installation, chart helm.Installed) *format.File {
	at := in.At
	if chart.As.Name != "" && chart.Dir == "" && chart.Listed != "" {
		at = signal.Origin{File: chart.Listed, Line: chart.As.Line}
	}
	f := &format.File{Path: at.File, Name: strings.ToLower(path.Base(at.File))}
	d := f.Deploys(signal.Kubernetes)
	components := chart.Components()
	if chart.Dir == "" && chart.Bundle.Name != "" && !slices.ContainsFunc(components, func(c helm.Component) bool { return c.Name == "" }) {
		components = append(components, helm.Component{})
	}
	for _, c := range components {
		w := signal.Workload{Name: signal.Plain(c.Name), Hosts: []signal.Text{signal.Plain(in.Name + "-" + c.Name)}, Line: at.Line}
		if c.Name == "" {
			w.Name, w.Hosts, w.Chart = signal.Plain(in.Name), []signal.Text{signal.Plain(chart.Fullname)}, chart.Bundle.Name
			if chart.As.Name != "" {
				w.Name = signal.Plain(chart.Name)
			}
		}
		for _, host := range c.Hosts {
			w.Hosts = append(w.Hosts, value.Braces.Text("", host))
		}
		for i := range c.Variables {
			c.Variables[i].Line = at.Line
		}
		w.Image, w.Env = config.ImageName(value.Braces.Text("", c.Image)), value.Parens.Settings(c.Variables)
		d.Workloads = append(d.Workloads, w)
	}
	return f
}
