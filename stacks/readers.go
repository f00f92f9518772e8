package stacks

import (
	"estate/stacks/internal/format"
	"estate/stacks/internal/format/about"
	"estate/stacks/internal/format/cloud"
	"estate/stacks/internal/format/config"
	"estate/stacks/internal/format/contract"
	"estate/stacks/internal/format/database"
	"estate/stacks/internal/format/deploy"
	"estate/stacks/internal/format/gateway"
	"estate/stacks/internal/format/helm"
	"estate/stacks/internal/format/manifest"
	"estate/stacks/internal/format/page"
	"estate/stacks/internal/format/sniff"
)

// reader reads the structured files that fit its globs, in any letter case.
type reader struct {
	read  format.Reader
	globs []string
}

func reads(read format.Reader, globs ...string) reader { return reader{read, globs} }

// namedReaders outrank the languages of the profiles.
func namedReaders() []reader {
	return []reader{
		reads(manifest.PackageJSON, "package.json"),
		reads(manifest.NxProject, "project.json"),
		reads(manifest.PnpmWorkspace, "pnpm-workspace.yaml"),
		reads(manifest.TSConfig, "tsconfig.json", "tsconfig.base.json", "tsconfig.app.json", "tsconfig.paths.json", "jsconfig.json"),
		reads(manifest.Generator, "nswag.json", "*.nswag", "kiota-lock.json", "openapitools.json"),
		reads(manifest.GoMod, "go.mod"),
		reads(manifest.POM, "pom.xml"),
		reads(manifest.Gradle, "build.gradle", "build.gradle.kts"),
		reads(manifest.GradleSettings, "settings.gradle", "settings.gradle.kts"),
		reads(manifest.NamedGradle, "*.gradle", "*.gradle.kts"),
		reads(manifest.VersionCatalog, "*.versions.toml"),
		reads(manifest.SBT, "build.sbt"),
		reads(manifest.MSBuild, "*.csproj", "*.fsproj", "*.vbproj"),
		reads(manifest.Requirements, "*requirements*.txt", "requirements*.in", "requirements/*.txt"),
		reads(manifest.PyProject, "pyproject.toml"),
		reads(manifest.SetupPy, "setup.py"),
		reads(manifest.SetupCfg, "setup.cfg"),
		reads(manifest.Pipfile, "Pipfile"),
		reads(manifest.Cargo, "Cargo.toml"),
		reads(manifest.Gemfile, "Gemfile"),
		reads(manifest.Gemspec, "*.gemspec"),
		reads(manifest.Composer, "composer.json"),
		reads(manifest.Mix, "mix.exs"),
		reads(manifest.Pubspec, "pubspec.yaml"),
		reads(manifest.SwiftPackage, "Package.swift"),
		reads(manifest.SwiftResolved, "Package.resolved"),
		reads(manifest.XcodeProject, "project.pbxproj"),
		reads(manifest.XcodeGen, "project.yml"),
		reads(manifest.Podfile, "Podfile"),
		reads(manifest.CMake, "CMakeLists.txt"),
		reads(manifest.Roku, "manifest"),
		reads(manifest.IBMi, "iproj.json"),
		reads(manifest.KodiAddon, "addon.xml"),

		reads(config.Dockerfile, "Dockerfile", "Containerfile", "*.dockerfile"),
		reads(config.Procfile, "Procfile"),
		reads(config.DotEnv, "*.env"),
		reads(config.Properties, "*.properties"),
		reads(config.LaunchSettings, "launchSettings.json"),
		reads(config.DotNetConfig, "web.config", "app.config"),
		reads(config.WebXML, "WEB-INF/web.xml"),
		reads(config.ContextRoot, "WEB-INF/*-web.xml", "WEB-INF/ibm-web-ext.xml", "liberty/config/server.xml"),
		reads(config.PlayRoutes, "conf/routes", "conf/*.routes"),
		reads(config.XCConfig, "*.xcconfig"),
		reads(config.InfoPlist, "*Info.plist"),
		reads(config.AndroidValues, "res/values/*.xml"),

		reads(deploy.Kustomization, "kustomization.yaml", "kustomization.yml"),
		reads(helm.Chart, "Chart.yaml", "requirements.yaml"),
		reads(deploy.Helmfile, "helmfile*.yaml", "helmfile*.yml", "helmfile*.gotmpl", "helmfile.d/*.yaml", "helmfile.d/*.gotmpl"),
		reads(cloud.Serverless, "serverless.yml", "serverless.yaml", "serverless.json"),
		reads(cloud.AzureFunction, "function.json"),
		reads(cloud.AzureHost, "host.json"),
		reads(cloud.AzureSettings, "local.settings.json"),
		reads(deploy.Fly, "fly.toml", "fly.*.toml"),
		reads(cloud.Terraform, "*.tf", "*.tfvars"),

		reads(contract.RAML, "*.raml"),
		reads(contract.Proto, "*.proto"),
		reads(contract.Avro, "*.avsc"),
		reads(contract.Thrift, "*.thrift"),
		reads(contract.GraphQL, "*.graphql", "*.graphqls", "*.gql"),

		reads(database.Prisma, "*.prisma"),

		reads(gateway.Caddyfile, "Caddyfile"),
		reads(gateway.HAProxy, "haproxy*.cfg", "haproxy*.cfg.*"),
		reads(gateway.DevProxy, "proxy.conf*.json"),
		reads(gateway.DevProxyScript, "vite.config.js", "vite.config.ts", "vite.config.mjs",
			"vite.config.mts", "vue.config.js", "webpack.*.js", "proxy.conf*.js"),

		reads(about.Deed, ".agent/estate.yaml"),
		reads(about.CodeOwners, "CODEOWNERS"),
		reads(about.Catalog, "catalog-info.yaml", "catalog-info.yml"),
		reads(about.Readme, "README.md", "README.markdown", "README.rst", "README.adoc", "README.txt", "README", "AGENTS.md"),
	}
}

// generalReaders take what no named reader, language or marker has.
func generalReaders() []reader {
	return []reader{
		reads(sniff.YAML, "*.yaml", "*.yml", "*.yaml.*", "*.yml.*"),
		reads(sniff.JSON, "*.json"),
		reads(sniff.Template, "*.tpl"),
		reads(sniff.Conf, "*.conf", "*.conf.*", "*.nginx", "*nginx*.template", "*nginx*.tmpl", "sites-available/*", "sites-enabled/*"),
		reads(database.SQL, "*.sql", "*.ddl"),
		reads(database.XML, "*changelog*.xml", "*changeset*.xml", "migrations*.xml", "*Mapper.xml",
			"*Dao.xml", "db/**/*.xml", "changelog/**/*.xml",
			"changelogs/**/*.xml", "liquibase/**/*.xml", "migration/**/*.xml", "migrations/**/*.xml", "mapper/**/*.xml", "mappers/**/*.xml"),
		reads(sniff.TOML, "*.toml"),
		reads(config.INI, "*.ini", "*.cfg"),
		reads(config.DotEnv, ".env.*", ".env-*", ".env_*", "*.env.example", "*.env.sample", "*.env.tmpl", "*.env.template", "*.env.dist",
			"env.example", "env.sample"),
		reads(config.Dockerfile, "Dockerfile.*", "Dockerfile-*", "Dockerfile_*"),
		reads(gateway.Caddyfile, "Caddyfile.*"),
		reads(page.Template, page.Extensions...),
	}
}
