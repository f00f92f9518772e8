package cloud

import (
	"cmp"
	"path"
	"strings"

	"estate/stacks/internal/format"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/tree"
	"estate/stacks/internal/format/value"
	"estate/stacks/signal"
)

// Terraform reads a .tf or .tfvars file.
func Terraform(f *format.File) error {
	root, err := parseHCL(f.Text)
	t, loops := terraform{wiring: wiring{f, signal.Terraform}}, newLoops(root)
	for _, block := range root.Each() {
		switch {
		case strings.HasSuffix(f.Name, ".tfvars"):
			t.define("var."+block.Key, block)
		case block.Key == "variable":
			t.define("var."+block.Value, cmp.Or(block.Get("default"), standIn(block)))
		case block.Key == "locals":
			t.define("local", block)
		case block.Key == "data":
			t.define("data."+block.Value, cmp.Or(nameOf(block), archived(block)))
		case block.Key == "resource":
			for _, instance := range loops.instances(block) {
				t.resource(instance)
			}
		case block.Key == "module":
			for _, instance := range loops.instances(block) {
				t.module(instance)
			}
		}
	}
	settings := signal.Config{Kind: signal.TerraformValues, Settings: value.Braces.Settings(t.defined)}
	if strings.HasSuffix(f.Name, ".tfvars") {
		settings.Env = config.EnvOf(f)
	}
	f.Configure(settings)
	if loops.copies > maxCopies && err == nil {
		return format.Faultf(1, "its for_each loops make too many resources, and only the first are read")
	}
	return err
}

type terraform struct {
	wiring
	defined []tree.Entry
}

// standIn names the environment that is only chosen on deployment, so that "${var.env}-jobs" is still one queue.
func standIn(variable *tree.Node) *tree.Node {
	if signal.NamesEnvironment(variable.Value) {
		return &tree.Node{Kind: tree.Scalar, Value: signal.AnyEnvironment, Line: variable.Line}
	}
	return nil
}

// archived returns the folder that an archive_file is made from.
func archived(block *tree.Node) *tree.Node {
	folder := block.Text("source_dir")
	if file := block.Text("source_file"); file != "" {
		folder = path.Dir(file)
	}
	if folder == "" {
		return nil
	}
	return &tree.Node{Kind: tree.Scalar, Value: strings.TrimPrefix(folder, hole+"/"), Line: block.Line}
}

func (t *terraform) define(key string, node *tree.Node) {
	if node != nil {
		keyed := *node
		keyed.Key = key
		t.defined = append(t.defined, (&tree.Node{Kind: tree.Map, Items: []*tree.Node{&keyed}}).Flatten()...)
	}
}

// module records the use of a module. Each of its outputs stands for the name that it is given.
func (t *terraform) module(block *tree.Node) {
	t.define("module."+block.Value, nameOf(block))
	source := block.Text("source")
	if !strings.HasPrefix(source, ".") {
		t.wireModule(source, block)
		return
	}
	inputs := block.Flatten()
	for i := range inputs {
		inputs[i].Key = "var." + inputs[i].Key
	}
	module := signal.Release{
		Name: value.Plain(block.Value), Chart: value.Plain(source), Values: value.Braces.Settings(inputs), Line: block.Line,
	}
	t.deployment().Modules = append(t.deployment().Modules, module)
}

func nameOf(block *tree.Node) *tree.Node {
	var name *tree.Node
	for _, key := range []string{
		"name", "function_name", "queue_name", "topic_name", "bus_name", "service_name", "family", "bucket", "identifier",
		"cluster_identifier", "cluster_id", "replication_group_id", "cluster_name", "broker_name",
	} {
		name = cmp.Or(name, block.Get(key))
	}
	return name
}

func (t *terraform) resource(block *tree.Node) {
	kind, _, _ := strings.Cut(block.Value, ".")
	if t.wire(kind, block) {
		return
	}
	name := nameOf(block)
	t.define(block.Value, name)
	switch kind {
	case "google_cloudfunctions_function", "google_cloudfunctions2_function":
		t.cloudFunction(name, block)
	case "aws_lambda_function":
		t.run(name, functionCode(block), block.Get("environment", "variables").Flatten(), block.Line)
		t.function(name, block.Text("filename"), block.Text("handler"), block.Line)
	case "aws_sfn_state_machine":
		kindOf := func(node *tree.Node) string { return brokerIn(node.Text()) }
		t.machine(name.Text(), block.Get("definition"), nil, reader{plainValue, kindOf}, block.Line)
	case "aws_ecs_task_definition":
		t.task(block.Get("container_definitions"))
	case "azurerm_linux_web_app", "azurerm_windows_web_app", "azurerm_app_service",
		"azurerm_linux_function_app", "azurerm_windows_function_app":
		t.run(name, textAt(block, "site_config", "application_stack", "docker_image_name"), block.Get("app_settings").Flatten(), block.Line)
	case "google_cloud_run_service", "google_cloud_run_v2_service", "google_cloud_run_v2_job",
		"azurerm_container_app", "kubernetes_deployment", "kubernetes_deployment_v1":
		name = cmp.Or(name, block.Get("metadata", "name"))
		for _, container := range append(block.Find("containers"), block.Find("container")...) {
			t.run(name, textAt(container, "image"), namedValues(container.Find("env")), block.Line)
		}
	default:
		if store := managedKind(kind, block.Text("engine")+block.Text("database_version")); store != "" && name != nil {
			t.deployment().Stores = append(t.deployment().Stores, signal.ManagedStore{Kind: store, Name: textAt(name), Line: block.Line})
		}
	}
}

// functionCode names what a function runs: its image, or the label that its name adds a prefix or suffix to.
func functionCode(block *tree.Node) signal.Text {
	if block.Get("image_uri") != nil {
		return textAt(block, "image_uri")
	}
	label, name := strings.ReplaceAll(block.Value[strings.LastIndexByte(block.Value, '.')+1:], "_", "-"),
		strings.ReplaceAll(block.Text("function_name"), "_", "-")
	if strings.HasSuffix(name, "-"+label) || strings.HasPrefix(name, label+"-") {
		return value.Braces.Text("", label)
	}
	return nil
}

func (t *terraform) run(name *tree.Node, image signal.Text, env []tree.Entry, line int) {
	w := signal.Workload{Name: textAt(name), Image: config.ImageName(image), Env: value.Braces.Settings(env), Line: line}
	t.deployment().Workloads = append(t.deployment().Workloads, w)
}

// task reads ECS container definitions, given as an expression or as JSON text.
func (t *terraform) task(definitions *tree.Node) {
	if definitions.Is(tree.Scalar) {
		line := definitions.Line
		definitions, _ = tree.JSON(definitions.Value)
		definitions.Walk(func(node *tree.Node) { node.Line += line })
	}
	for _, container := range definitions.Each() {
		t.run(container.Get("name"), textAt(container, "image"), namedValues(container.Each("environment")), container.Line)
	}
}

func managedKind(resource, engine string) string {
	switch resource {
	case "aws_db_instance", "aws_rds_cluster", "google_sql_database_instance", "aws_elasticache_cluster":
		for _, kind := range []string{"postgres", "mysql", "sqlserver", "oracle", "redis", "memcached"} {
			if strings.Contains(strings.ToLower(engine), kind) {
				return kind
			}
		}
	case "aws_elasticache_replication_group", "google_redis_instance", "azurerm_redis_cache":
		return "redis"
	case "aws_dynamodb_table":
		return "dynamodb"
	case "aws_s3_bucket":
		return "s3"
	case "aws_msk_cluster":
		return "kafka"
	}
	return ""
}
