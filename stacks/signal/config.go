package signal

// ConfigKind says who sees the settings of a Config.
type ConfigKind uint8

// The kinds of Config.
const (
	// AppConfig is read by the application around it: properties, application.yml,
	// appsettings.json, config/*.json, Gradle build fields, xcconfig.
	AppConfig ConfigKind = iota
	// EnvFile is a .env file. The application in its folder may load it, a
	// compose file in its folder takes ${NAME} from it, and env_file may name it.
	EnvFile
	// LaunchEnv is the environment that a program is started with by its own
	// files: ENV and ARG in a Dockerfile, launchSettings.json, npm scripts.
	LaunchEnv
	// TerraformValues is what a Terraform file defines for the others in its folder.
	// Keys are var.NAME, local.NAME and TYPE.LABEL; a resource's value is its name.
	TerraformValues
	// LooseConfig is a settings file that only its name, or what mounts it, ties to an
	// application, as in a Spring config repo: orders-service.yml.
	LooseConfig
	// StrayConfig is a small file of no known kind with an address in it. It counts only where
	// something mounts it, or in a config repo under an application's name.
	StrayConfig
)

// Config is a set of settings that apply together.
type Config struct {
	Kind ConfigKind
	// Env is the profile or environment that it is for, in lower case; empty for all.
	Env string
	// Unless are the profiles under which it does not hold.
	Unless []string
	// Sample marks a file such as .env.example, whose values any other source outranks.
	Sample bool
	// Settings are in the file's order. Those that could carry no address, name,
	// port, path or topic are left out.
	Settings []Setting
}

// Setting gives a key or variable its value.
type Setting struct {
	// Key is as written. Nested keys are joined with "." and list items numbered: a.b[0].c.
	// Compare keys with FoldKey.
	Key string
	// Value has a Variable for each ${NAME}, and is empty where the file leaves it so.
	Value Text
	Line  int
	// Role is what a framework makes of the key unasked, by the profiles' settings sections.
	Role Role
	// Kind is the technology of a store or broker, where the key or the value tells.
	Kind string
	// Group ties together the settings of one store, channel or client: it is the same
	// for the host and port of a store, and is a client's or channel's name where it has one.
	Group string
	// Secret is NAME/KEY where a Kubernetes Secret gives the value.
	Secret string
}

// Role is the meaning of a setting.
type Role uint8

// The roles of a Setting.
const (
	// NoRole is that of a setting which counts only where code reads it.
	NoRole Role = iota
	// AppName is a name that the service registers under.
	AppName
	// ListenPort is a port, or addresses with ports, that the service listens on.
	ListenPort
	// BasePath is put before every route of the service.
	BasePath
	// StoreAddress is a URL, a connection string, or a list of host:port.
	StoreAddress
	StoreHost
	StorePort
	StoreDatabase
	// PublishesTo and SubscribesTo are topics, separated by commas, that the framework binds to the code.
	PublishesTo
	SubscribesTo
	// ClientURL is the address of the declared HTTP or gRPC client called Group.
	ClientURL
	// PlatformURL is the address of a config server, registry or trace collector,
	// which the framework calls with no code of the service's own. Kind says which:
	// config, discovery, telemetry, admin or identity.
	PlatformURL
	// LinkOnly is an address that is never called: an allowed origin, a redirect target.
	LinkOnly
	// JSONNaming is the rule by which the serialiser names fields.
	JSONNaming
)

// FoldKey gives the spellings of one key the same form, as relaxed binding
// does: PAY_BASE_URL, pay.base-url, Pay:BaseUrl and Pay__BaseUrl are all "paybaseurl".
func FoldKey(key string) string {
	folded := make([]byte, 0, len(key))
	for i := range len(key) {
		switch c := key[i]; {
		case 'A' <= c && c <= 'Z':
			folded = append(folded, c+'a'-'A')
		case 'a' <= c && c <= 'z', '0' <= c && c <= '9', c >= 0x80:
			folded = append(folded, c)
		}
	}
	return string(folded)
}
