format: 1
name: platforms
summary: What the manifests of Roku, Kodi, IBM i, CMake and sbt say about a project.
coverage: partial
why: These manifests name few dependencies.
detect:
  - {ecosystem: roku, stack: roku-brightscript, ship: client}
  - {ecosystem: kodi, stack: python, ship: client}
  - {ecosystem: ibmi, stack: as400, ship: legacy}
  - {ecosystem: cmake, stack: cpp}
  - {ecosystem: cmake, mark: ["product:executable"], runnable: true}
  - {ecosystem: cmake, dependency: [Qt5, Qt6, Qt], ship: client}
  - {ecosystem: sbt, stack: scala}
  - {ecosystem: sbt, mark: ["plugin:PlayScala", "plugin:PlayJava"], server: true, runnable: true, port: 9000}
  - {ecosystem: sbt, dependency: ["*:akka-http", "*:pekko-http", "*:http4s-*server", "*:zio-http", "*:finatra*", "*:scalatra", "*:tapir-*server*", "*:finch*", "*:cask"], server: true}
