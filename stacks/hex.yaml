format: 1
name: hex
summary: What mix.exs says about a project.
coverage: partial
why: Only dependencies written as plain tuples are seen.
detect:
  - {ecosystem: hex, stack: elixir}
  - {ecosystem: hex, dependency: [phoenix, plug_cowboy, bandit], server: true, port: 4000}
  - {ecosystem: hex, mark: ["field:mod"], runnable: true}
  - {ecosystem: hex, dependency: [absinthe], graphql: true}
  - {ecosystem: hex, dependency: [postgrex], store: postgres}
  - {ecosystem: hex, dependency: [myxql], store: mysql}
  - {ecosystem: hex, dependency: [redix], store: redis}
  - {ecosystem: hex, dependency: [amqp, broadway_rabbitmq], store: rabbitmq}
  - {ecosystem: hex, dependency: [brod, kafka_ex, broadway_kafka], store: kafka}
