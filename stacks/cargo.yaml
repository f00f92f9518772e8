format: 1
name: cargo
summary: What Cargo.toml says about a project.
coverage: strong
why: Whether a crate is a program shows only in its code, unless it lists a binary.
detect:
  - {ecosystem: cargo, stack: rust}
  - {ecosystem: cargo, dependency: [tauri, eframe, iced], ship: client}
  - {ecosystem: cargo, dependency: [axum, actix-web, rocket, warp, poem, tide, salvo], server: true}
  - {ecosystem: cargo, dependency: [yew, leptos, dioxus], browser: true}
  - {ecosystem: cargo, dependency: ["async-graphql*", "juniper*"], graphql: true}
  - {ecosystem: cargo, mark: ["field:bin"], runnable: true}
  - {ecosystem: cargo, dependency: [postgres, tokio-postgres, deadpool-postgres], store: postgres}
  - {ecosystem: cargo, dependency: [mysql, mysql_async], store: mysql}
  - {ecosystem: cargo, dependency: [mongodb], store: mongodb}
  - {ecosystem: cargo, dependency: [redis, deadpool-redis, fred], store: redis}
  - {ecosystem: cargo, dependency: [rdkafka], store: kafka}
  - {ecosystem: cargo, dependency: [lapin], store: rabbitmq}
  - {ecosystem: cargo, dependency: [async-nats, nats], store: nats}
