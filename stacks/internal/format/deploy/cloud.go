package deploy

import (
	"cmp"
	"slices"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// CloudFoundry reads manifest.yml, whose variables are written ((name)).
func CloudFoundry(f *format.File, root *tree.Node) {
	variables := strings.NewReplacer("((", "${", "))", "}")
	root.Walk(func(node *tree.Node) { node.Value = variables.Replace(node.Value) })
	for _, app := range root.Each("applications") {
		w := signal.Workload{
			Name:    textAt(app, "name"),
			Image:   config.ImageName(textAt(app, "docker", "image")),
			Env:     value.Braces.Settings(slices.Concat(root.Get("env").Flatten(), app.Get("env").Flatten())),
			Command: value.Shell.Command(value.Words(app.Text("command"))),
			Line:    app.Line,
		}
		if w.Image == nil {
			w.Context = value.Braces.Text("", cmp.Or(app.Text("path"), "."))
		}
		for _, route := range app.Each("routes") {
			host, _, _ := strings.Cut(route.Text("route"), "/")
			w.Hosts = append(w.Hosts, value.Braces.Text("", host))
		}
		f.Deploys(signal.CloudFoundry).Workloads = append(f.Deploys(signal.CloudFoundry).Workloads, w)
	}
}

// AppEngine reads the variables in app.yaml.
func AppEngine(f *format.File, root *tree.Node) {
	f.Configure(signal.Config{
		Kind: signal.LaunchEnv, Env: config.EnvOf(f), Settings: value.Braces.Settings(root.Get("env_variables").Flatten()),
	})
}

// Fly reads the variables in fly.toml.
func Fly(f *format.File) error {
	root, err := tree.TOML(f.Text)
	f.Configure(signal.Config{Kind: signal.LaunchEnv, Env: config.EnvOf(f), Settings: value.Braces.Settings(root.Get("env").Flatten())})
	return err
}
