format: 1
name: pub
summary: What pubspec.yaml says about a project.
coverage: strong
why: A Flutter package that is neither published nor a plugin is taken for an app.
detect:
  - {ecosystem: pub, stack: dart}
  - {ecosystem: pub, dependency: [flutter], unless: ["field:plugin"], stack: flutter, ship: client}
  - {ecosystem: pub, mark: ["field:plugin"], stack: flutter, library: true}
  - {ecosystem: pub, dependency: [shelf, shelf_router, dart_frog], server: true, runnable: true, port: 8080}
