format: 1
name: apple
summary: What an Xcode project, project.yml, Package.swift or Podfile says about a project.
coverage: strong
why: Tuist and Bazel projects are not read.
detect:
  - {ecosystem: apple, mark: ["sdk:iphoneos", "sdk:iOS"], stack: ios-swift}
  - {ecosystem: apple, mark: ["sdk:appletvos", "sdk:tvOS", "platform:tvos"], stack: tvos}
  - {ecosystem: apple, stack: ios-swift, unless: ["sdk:appletvos", "sdk:tvOS", "platform:tvos", vapor, hummingbird]}
  - {ecosystem: apple, mark: ["product:application*", "platform:*"], ship: client}
  - {ecosystem: apple, dependency: [vapor, hummingbird], stack: swift, server: true, port: 8080}
  - {ecosystem: apple, mark: ["product:executable"], runnable: true}
  - {ecosystem: apple, mark: ["product:library", "product:framework"], library: true}
