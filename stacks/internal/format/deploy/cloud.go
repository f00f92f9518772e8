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

// Serverless reads serverless.yml as one workload, with the routes and topics of its functions.
func Serverless(f *format.File) error {
	docs, err := tree.Templated(f.Text, nil)
	if len(docs) == 0 {
		return err
	}
	root, d := docs[0], f.Deploys(signal.Serverless)
	w := signal.Workload{Name: textAt(cmp.Or(root.Get("service", "name"), root.Get("service"))), Context: signal.Plain("."), Line: root.Line}
	env := root.Get("provider", "environment").Flatten()
	for _, function := range root.Each("functions") {
		env = append(env, function.Get("environment").Flatten()...)
		for _, event := range function.Each("events") {
			for _, trigger := range event.Each() {
				serverlessTrigger(f, w.Name, trigger)
			}
		}
	}
	for i, entry := range env {
		if strings.Contains(entry.Value, "${") {
			env[i].Value = serverlessValue(root, entry.Value)
		}
	}
	w.Env = value.Braces.Settings(env)
	d.Workloads = []signal.Workload{w}
	return err
}

// serverlessValue follows a whole ${self:a.b}, and makes holes of the sources that only a deployment knows.
func serverlessValue(root *tree.Node, raw string) string {
	if key, ok := strings.CutPrefix(raw, "${self:"); ok {
		raw = cmp.Or(root.Text(strings.Split(strings.TrimSuffix(key, "}"), ".")...), raw)
	}
	for _, source := range []string{"self", "opt", "sls", "ssm", "cf", "aws", "param"} {
		raw = strings.ReplaceAll(raw, "${"+source+":", "${/")
	}
	return raw
}

func serverlessTrigger(f *format.File, workload signal.Text, trigger *tree.Node) {
	switch trigger.Key {
	case "http", "httpApi":
		method, path, short := strings.Cut(trigger.Value, " ")
		if !short {
			method, path = trigger.Text("method"), trigger.Text("path")
		}
		addRoute(f, method, path, trigger.Line)
	case "sns", "sqs", "kafka", "msk":
		topic := cmp.Or(trigger.Text("topic"), trigger.Text("topicName"), trigger.Value, trigger.Text("arn"))
		if name := topic[strings.LastIndexByte(topic, ':')+1:]; name != "" && !strings.ContainsAny(name, "{}") {
			feed := signal.Feed{Broker: strings.Replace(trigger.Key, "msk", "kafka", 1), From: value.Braces.Text("", name), To: workload, ToWorkload: true, Line: trigger.Line}
			f.Deployment.Feeds = append(f.Deployment.Feeds, feed)
		}
	}
}

// addRoute records a route as API Gateway writes it.
func addRoute(f *format.File, method, path string, line int) {
	if method = strings.ToUpper(strings.ReplaceAll(method, "*", "any")); method != "" {
		path = "/" + strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(path), "+}", "...}"), "/")
		f.Routes = append(f.Routes, signal.Route{Method: method, Path: value.Plain(path), Line: line})
	}
}

// TaskDefinition reads an ECS task definition.
func TaskDefinition(f *format.File, root *tree.Node) {
	for _, container := range cmp.Or(root.Get("taskDefinition"), root).Each("containerDefinitions") {
		w := signal.Workload{
			Name:  textAt(container, "name"),
			Image: config.ImageName(textAt(container, "image")),
			Env:   value.Braces.Settings(namedValues(container.Each("environment"))),
			Line:  container.Line,
		}
		f.Deploys(signal.Serverless).Workloads = append(f.Deploys(signal.Serverless).Workloads, w)
	}
}

// AppEngine reads the variables in app.yaml.
func AppEngine(f *format.File, root *tree.Node) {
	f.Configure(signal.Config{Kind: signal.LaunchEnv, Env: config.EnvOf(f), Settings: value.Braces.Settings(root.Get("env_variables").Flatten())})
}

// Fly reads the variables in fly.toml.
func Fly(f *format.File) error {
	root, err := tree.TOML(f.Text)
	f.Configure(signal.Config{Kind: signal.LaunchEnv, Env: config.EnvOf(f), Settings: value.Braces.Settings(root.Get("env").Flatten())})
	return err
}
