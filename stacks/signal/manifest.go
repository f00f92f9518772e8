package signal

// Manifest is a file that makes its folder a project, or that adds to one.
type Manifest struct {
	// Ecosystem is npm, go, maven (Gradle too), nuget, pypi, cargo, gem, composer,
	// hex, pub, apple, cmake, roku, ibmi, kodi or sbt.
	Ecosystem string
	// Auxiliary marks a file that adds to the project around it and makes none:
	// tsconfig.json, a version catalog, Package.resolved, a Podfile.
	Auxiliary bool
	// Shares says that its dependencies are those of the project around it.
	Shares bool
	// Root is the project's folder when that is not the file's own: ".." for an Xcode project.
	Root string
	// Name is what others depend on: a package name, a module path, an artifact id.
	// Group is Maven's group id.
	Name, Group string
	// Parent is the Name of the manifest that it inherits from.
	Parent string
	// Line is that of Name, or 1.
	Line    int
	Summary string
	// Members are the folders, or globs of folders, of a workspace or multi-module build.
	Members []string
	// Entry is the file that importing the package leads to.
	Entry        string
	Dependencies []Dependency
	// Aliases are the short names that imports may use for folders.
	Aliases []ImportAlias
	// Contracts are the contract files that the build generates code from.
	Contracts []ContractUse
	// Fetched are the contracts outside the project that its build names.
	Fetched []FetchedContract
	Traits  Traits
}

// FetchedContract is a URL or a path, and the folder that code is generated into, if the same command gives one.
type FetchedContract struct {
	Address, Into string
	Line          int
}

// Dependency is a package that a project uses.
type Dependency struct {
	// Name is as the ecosystem writes it; "group:artifact" for Maven.
	Name string
	// Path is the folder of a project in the same repo, where the manifest gives one.
	// A Gradle project has none: its Name is its Gradle path, such as ":libs:core".
	Path string
	// URL is the repository that it is fetched from, where the manifest gives one.
	URL string
	// Version is what it asks for, as written: a number, a range, or a tag of the repository.
	Version string
	// Dev marks what only builds or tests the project.
	Dev  bool
	Line int
}

// ImportAlias says that imports which start with Prefix are found under Path.
// With Prefix "" it is a base folder for every import.
type ImportAlias struct {
	Prefix, Path string
}

// ContractUse says which side of a contract a build generates.
type ContractUse struct {
	// Path may be a glob.
	Path           string
	Server, Client bool
	Line           int
}

// Traits is what the profiles' detect sections make of a manifest.
type Traits struct {
	// Stacks has the most telling first: android-kotlin before java.
	Stacks []string
	// Ship is "client", "legacy" or empty.
	Ship string
	// Runnable says that the project builds a program; Library, that it is published
	// or built for other projects; Test, that it only tests them. None may be known.
	Runnable, Library, Test bool
	// Browser says that its code runs in a browser. With Server, only some of it does.
	Browser bool
	// Orchestrator marks a project that only starts others, such as an Aspire app host.
	Orchestrator bool
	// Server names a framework for serving requests that the project uses.
	Server string
	// GraphQL says that it serves a GraphQL schema.
	GraphQL bool
	// Stores are the kinds of store and broker that it has drivers for.
	Stores []string
	// Port is where it listens unless told otherwise, or 0.
	Port int
}

// Image is a Dockerfile or a Procfile: a sign that its folder is deployed.
// Its variables are in Configs.
type Image struct {
	// Bases are the images that it is built from, without tags; the one that runs is last.
	Bases []string
	// Copies are the paths taken from the build context, which may not be the file's folder.
	Copies []Copy
	Ports  []int
	// Command is ENTRYPOINT and then CMD, a word each.
	Command []Text
	// Line is that of the command, or of the last FROM.
	Line int
}

// Copy puts the file or folder From at To in a container.
type Copy struct {
	From, To string
}
