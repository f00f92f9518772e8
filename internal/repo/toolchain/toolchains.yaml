# What Estate knows about build tools. Files are globs relative to the repo.

# The purposes that a deed gets, and the task names that serve each, best first.
purposes:
  - {name: install, tasks: [deps, bootstrap]}
  - {name: build, tasks: [build, compile, "build:production", "build:prod"]}
  - {name: test, tasks: [test, tests, "test:unit", unit-test, test-unit, spec]}
  - {name: lint, tasks: [lint, "lint:check", "lint:js", eslint]}
  - {name: typecheck, tasks: [typecheck, type-check, "check:types", "build:check"]}

# Files that define named tasks: under a key of a JSON or YAML file, or by a pattern whose group holds names.
# `open` matches a file whose tasks may also come from elsewhere. `stub` matches a task that does nothing.
task_files:
  make:
    files: [GNUmakefile, makefile, Makefile]
    pattern: '(?m)^([\w./-]+(?: +[\w./-]+)*) *::?(?:[^=:]|$)'
    open: '(?m)^[-s]?include\s|^(?:%|\.DEFAULT) *:|^[^\t#=:\n]*(?:\$[({]|[\w-]%|%-)[^=\n]*:(?:[^=]|$)|\$\(eval\s'
  just:
    files: ["{justfile,Justfile,.justfile}"]
    pattern: '(?m)^(?:@|alias +)?([\w-]+)[^:\n]*:'
    open: '(?m)^(?:import|mod)\b'
  task:
    files: ["{T,t}askfile.y{a,}ml"]
    key: tasks
    open: '(?m)^includes:|aliases:'
  package:
    files: [package.json]
    key: scripts
    stub: 'no test specified|^(?:true|exit 0|echo [^&;|]*)$'
  composer:
    files: [composer.json]
    key: scripts
  deno:
    files: [deno.json]
    key: tasks

# Where commands come from. The first rule that offers a purpose gives it, so a repo's own entry points come first.
# A rule applies if every glob in `if` finds a file, and the first of them holds the pattern `holding`.
# {file} is that first file, {stem} its name without the extension, and {task} the task of `tasks` that serves the purpose.
proposals:
  - {tasks: make, run: "make {task}"}
  - {tasks: just, run: "just {task}"}
  - {tasks: task, run: "task {task}"}
  - {if: ["script{,s}/test{,.sh}"], commands: {test: "./{file}"}}
  - {if: ["script{,s}/build{,.sh}"], commands: {build: "./{file}"}}
  - {if: ["script{,s}/lint{,.sh}"], commands: {lint: "./{file}"}}
  - {if: ["{MODULE.bazel,WORKSPACE,WORKSPACE.bazel}"], commands: {build: bazel build //..., test: bazel test //...}}

  - {if: [pom.xml, mvnw], commands: {build: ./mvnw package -DskipTests, test: ./mvnw test}}
  - {if: [pom.xml], commands: {build: mvn package -DskipTests, test: mvn test}}
  - {if: [pom.xml, mvnw], holding: spotless-maven-plugin, commands: {lint: "./mvnw spotless:check"}}
  - {if: [pom.xml], holding: spotless-maven-plugin, commands: {lint: "mvn spotless:check"}}
  - {if: ["{,app/}build.gradle{,.kts}", gradlew], holding: '(?i)\bdetekt\b', commands: {lint: ./gradlew detekt}}
  - {if: ["{,app/}build.gradle{,.kts}", gradlew], holding: '(?i)\bspotless\b', commands: {lint: ./gradlew spotlessCheck}}
  - {if: ["{,app/}build.gradle{,.kts}", gradlew], holding: '(?i)\bktlint\b', commands: {lint: ./gradlew ktlintCheck}}
  - {if: [gradlew, "*/src/main/AndroidManifest.xml"], commands: {build: ./gradlew assembleDebug, test: ./gradlew test, lint: ./gradlew lint}}
  - {if: [gradlew], commands: {build: ./gradlew assemble, test: ./gradlew test}}
  - {if: ["{build,settings}.gradle{,.kts}"], commands: {build: gradle assemble, test: gradle test}}
  - {if: [build.sbt], commands: {build: sbt compile, test: sbt test}}
  - {if: [project.clj], commands: {test: lein test}}

  - {if: ["*.{sln,slnx}"], commands: {build: "dotnet build {file}", test: "dotnet test {file}"}}
  - {if: ["*.{cs,fs,vb}proj"], commands: {build: "dotnet build {file}"}}
  - {if: ["src/*.{sln,slnx}"], commands: {build: "dotnet build {file}", test: "dotnet test {file}"}}

  - {if: ["{.golangci.yml,.golangci.yaml,.golangci.toml}", go.mod], commands: {lint: golangci-lint run}}
  - {if: [go.mod], commands: {build: go build ./..., test: go test ./..., lint: go vet ./...}}
  - {if: [Cargo.toml], commands: {build: cargo build, test: cargo test, lint: cargo clippy}}
  - {if: [mix.exs], commands: {install: mix deps.get, build: mix compile, test: mix test}}
  - {if: [pubspec.yaml], holding: 'sdk:\s*flutter', commands: {install: flutter pub get, test: flutter test, lint: flutter analyze}}
  - {if: [pubspec.yaml], commands: {install: dart pub get, test: dart test, lint: dart analyze}}

  - {if: [Package.swift], commands: {build: swift build}}
  - {if: [Package.swift], holding: testTarget, commands: {test: swift test}}
  - {if: [Podfile], commands: {install: pod install}}
  - {if: [Cartfile], commands: {install: carthage bootstrap --use-xcframeworks}}
  - {if: ["*.xcodeproj", "*.xcodeproj/xcshareddata/xcschemes/{stem}.xcscheme", "{stem}.xcworkspace"], commands: {build: "xcodebuild build -workspace {stem}.xcworkspace -scheme {stem}"}}
  - {if: ["*.xcodeproj", "*.xcodeproj/xcshareddata/xcschemes/{stem}.xcscheme"], commands: {build: "xcodebuild build -project {file} -scheme {stem}"}}
  - {if: [.swiftlint.yml], commands: {lint: swiftlint}}

  - {if: [uv.lock, "{test,tests}"], holding: 'name = "pytest"', commands: {test: uv run pytest}}
  - {if: [uv.lock], holding: 'name = "ruff"', commands: {lint: uv run ruff check .}}
  - {if: [uv.lock], commands: {install: uv sync}}
  - {if: [poetry.lock], holding: 'name = "pytest"', commands: {test: poetry run pytest}}
  - {if: [poetry.lock], holding: 'name = "ruff"', commands: {lint: poetry run ruff check .}}
  - {if: [poetry.lock], commands: {install: poetry install}}
  - {if: [Pipfile], holding: pytest, commands: {test: pipenv run pytest}}
  - {if: [Pipfile], commands: {install: pipenv install --dev}}
  - {if: ["{requirements-dev.txt,requirements.txt}"], commands: {install: "pip install -r {file}"}}
  - {if: ["{pytest.ini,conftest.py,tests/conftest.py}"], commands: {test: python -m pytest}}
  - {if: ["{pyproject.toml,setup.cfg,tox.ini,requirements*.txt}"], holding: '\bpytest\b', commands: {test: python -m pytest}}
  - {if: [manage.py], commands: {test: python manage.py test}}
  - {if: [tox.ini], holding: '\[testenv', commands: {test: tox}}
  - {if: ["{ruff.toml,.ruff.toml}"], commands: {lint: ruff check .}}
  - {if: [pyproject.toml], holding: '\[tool\.ruff', commands: {lint: ruff check .}}
  - {if: ["{.flake8,setup.cfg,tox.ini}"], holding: '\[flake8\]', commands: {lint: flake8}}

  - {if: [Gemfile, "{.rspec,spec/spec_helper.rb}"], commands: {install: bundle install, test: bundle exec rspec}}
  - {if: [Gemfile, bin/rails, test], commands: {install: bundle install, test: bin/rails test}}
  - {if: [Gemfile, Rakefile, test], commands: {install: bundle install, test: bundle exec rake test}}
  - {if: [Gemfile, .rubocop.yml], commands: {lint: bundle exec rubocop}}
  - {if: [composer.json], tasks: composer, run: "composer run {task}", commands: {install: composer install}}
  - {if: [composer.json, artisan], commands: {test: php artisan test}}
  - {if: [composer.json, "phpunit.xml{,.dist}"], commands: {test: vendor/bin/phpunit}}

  # JavaScript comes after the others, which often keep a package.json for their assets alone.
  - {if: [pnpm-lock.yaml], tasks: package, run: "pnpm run {task}", commands: {install: pnpm install}}
  - {if: [yarn.lock], tasks: package, run: "yarn run {task}", commands: {install: yarn install}}
  - {if: ["bun.lock{,b}"], tasks: package, run: "bun run {task}", commands: {install: bun install}}
  - {if: [package-lock.json], commands: {install: npm ci}}
  - {if: [package.json], tasks: package, run: "npm run {task}", commands: {install: npm install}}
  - {tasks: deno, run: "deno task {task}"}

  - {if: [CMakeLists.txt], commands: {build: cmake -B build && cmake --build build}}
  - {if: [CMakeLists.txt], holding: '(?i)enable_testing|include\(CTest', commands: {test: ctest --test-dir build}}
  - {if: [.pre-commit-config.yaml], commands: {lint: pre-commit run --all-files}}

# What a command depends on. `command` is matched against each simple command of a line, with its words joined by spaces.
# It needs one of the files in `needs`, the file in the group `file`, and the tasks in the group `task`.
# A command that matches nothing is taken to exist: a false alarm costs more than a missed one.
checks:
  - {command: '^make(?: -j\d*| -[sk])*(?: (?P<task>\w[\w:-]*(?: \w[\w:-]*)*))?(?: \w+=\S*)*$', tasks: make}
  - {command: '^just (?P<task>\w[\w-]*)(?: |$)', tasks: just}
  - {command: '^task (?P<task>\w[\w:-]*)$', tasks: task}
  - {command: '^(?:npm|pnpm) run(?:-script)? (?P<task>\w[\w:.-]*)(?: -- .*)?$', tasks: package}
  - {command: '^(?:npm|pnpm) (?P<task>test)(?: -- .*)?$', tasks: package}
  # These also run installed programs, so only a name that no program has must be a script.
  - {command: '^(?:yarn(?: run)?|pnpm|bun run) (?P<task>(?:build|test|lint|typecheck|start|dev)(?::[\w:-]+)?)$', tasks: package}
  - {command: '^composer run(?:-script)? (?P<task>\w[\w:-]*)$', tasks: composer}
  - {command: '^(?:npm ci|(?:npm|pnpm|yarn|bun) install)$', needs: [package.json]}
  - {command: '^(?:mvn|\./mvnw)(?: (?:[\w:]+|-D\S+|-[BqU]))*$', needs: [pom.xml]}
  - {command: '^gradle(?: [\w:]+)*$', needs: ["{build,settings}.gradle{,.kts}"]}
  - {command: '^go (?:build|test|vet)(?: -\w+)* \./\.\.\.$', needs: ["go.{mod,work}"]}
  - {command: '^cargo (?:build|test|clippy|check)(?: --\w+)*$', needs: [Cargo.toml]}
  - {command: '^dotnet (?:build|test)$', needs: ["*.{sln,slnx,csproj,fsproj,vbproj}"]}
  - {command: '^dotnet (?:build|test) (?P<file>\S+\.(?:slnx?|\w\wproj))(?: |$)'}
  - {command: '^xcodebuild .*-project (?P<file>\S+\.xcodeproj)(?: |$)'}
  - {command: '^swift (?:build|test)$', needs: [Package.swift]}
  - {command: '^sbt \w+$', needs: [build.sbt]}
  - {command: '^mix \S+$', needs: [mix.exs]}
  - {command: '^bundle (?:install|exec) ?', needs: ["{Gemfile,gems.rb}"]}
  - {command: '^(?:poetry|uv) (?:install|sync)$', needs: [pyproject.toml]}
  - {command: '^tox$', needs: ["{tox.ini,tox.toml,setup.cfg,pyproject.toml}"]}
  - {command: '^pre-commit run(?: --all-files)?$', needs: [.pre-commit-config.yaml]}
  - {command: '^pip3? install -r (?P<file>[\w./-]+)$'}
  - {command: '^(?:python3? -m )?pytest(?: -[qvx]+)* (?P<file>[\w./-]*tests?[\w./-]*)$'}
  - {command: '^(?:(?:ba|z)?sh|python3?|node|ruby|php|perl|pwsh) (?P<file>[\w./-]+\.(?:sh|py|[cm]?js|rb|php|pl|ps1))(?: |$)'}
  - {command: '^(?P<file>\./(?:gradlew|mvnw)|(?:\./)?scripts?/[\w./-]+|[\w.-]+/[\w./-]*\.(?:sh|py|rb|ps1))(?: |$)'}

# Folders that a build or an install makes, so that a fresh clone lacks them.
built: [node_modules, vendor, .venv, venv, build, dist, out, target]

# Where a repo's CI and hooks are set up.
pipelines:
  - ".github/{workflows,actions}/**/*.y{a,}ml"
  - "{.gitlab-ci,azure-pipelines,bitbucket-pipelines,.travis,.drone,.woodpecker,cloudbuild,buildspec}.y{a,}ml"
  - "{.circleci,.buildkite,.gitlab,.woodpecker,.gitea,.forgejo}/**/*.y{a,}ml"
  - Jenkinsfile
  - ".ci/*"
