format: 1
name: rubygems
summary: What a Gemfile or gemspec says about a project.
coverage: strong
why: Gems that a Gemfile computes are not seen.
detect:
  - {ecosystem: gem, stack: ruby, unless: [fastlane, cocoapods]}
  - {ecosystem: gem, dependency: [rails], unless: ["field:gemspec"], server: true, runnable: true, port: 3000}
  - {ecosystem: gem, dependency: [sinatra], unless: ["field:gemspec"], server: true, runnable: true, port: 4567}
  - {ecosystem: gem, dependency: [grape, hanami, hanami-api, hanami-router, roda, padrino, cuba], server: true}
  - {ecosystem: gem, dependency: [graphql], unless: [graphql-client], graphql: true}
  - {ecosystem: gem, mark: ["field:gemspec"], library: true}
  - {ecosystem: gem, dependency: [pg], store: postgres}
  - {ecosystem: gem, dependency: [mysql2, trilogy], store: mysql}
  - {ecosystem: gem, dependency: [mongo, mongoid], store: mongodb}
  - {ecosystem: gem, dependency: [redis, sidekiq, resque], store: redis}
  - {ecosystem: gem, dependency: [dalli], store: memcached}
  - {ecosystem: gem, dependency: ["elasticsearch*", searchkick], store: elasticsearch}
  - {ecosystem: gem, dependency: ["*kafka", racecar], store: kafka}
  - {ecosystem: gem, dependency: [bunny, sneakers], store: rabbitmq}
