format: 1
name: npm
summary: What package.json says about a project.
coverage: strong
why: A framework that is used but not listed in package.json is not seen.
detect:
  - {ecosystem: npm, stack: node}
  - {ecosystem: npm, dependency: [react-native, expo], unless: ["field:peerDependencies"], stack: react-native, ship: client}
  - {ecosystem: npm, dependency: [electron, "@electron-forge/*"], dev: true, unless: ["field:peerDependencies"], stack: electron, ship: client}
  - {ecosystem: npm, dependency: ["@tauri-apps/api", "@tauri-apps/cli"], dev: true, stack: tauri, ship: client}
  - {ecosystem: npm, dependency: ["@capacitor/android", "@capacitor/ios", cordova-android, cordova-ios, "@nativescript/core"], dev: true, ship: client}
  - {ecosystem: npm, dependency: [brighterscript, roku-deploy], dev: true, stack: roku-brightscript, ship: client}
  - {ecosystem: npm, dependency: [next, "@remix-run/node"], unless: ["field:peerDependencies"], stack: react-web, server: true, browser: true, runnable: true, port: 3000}
  - {ecosystem: npm, dependency: [nuxt, "@sveltejs/kit", astro], dev: true, server: true, browser: true, runnable: true, port: 3000}
  - {ecosystem: npm, dependency: ["@nestjs/core"], stack: node, server: true, port: 3000}
  - {ecosystem: npm, dependency: [express, fastify, koa, hono, "@hapi/hapi", hapi, restify, polka, elysia, "@adonisjs/core", "@feathersjs/feathers"], stack: node, server: true}
  - {ecosystem: npm, dependency: [sails, loopback, "@loopback/rest", tsoa, "@tsoa/runtime", routing-controllers, "@tsed/common", "@tsed/platform-http", egg, "@midwayjs/core", moleculer-web, "@tinyhttp/app", hyper-express, "@strapi/strapi", actionhero], unless: ["field:peerDependencies"], stack: node, server: true}
  - {ecosystem: npm, dependency: ["@apollo/server", "apollo-server*", graphql-yoga, mercurius, express-graphql, graphql-http, "@nestjs/graphql", type-graphql, "@apollo/subgraph"], server: true, graphql: true}
  - {ecosystem: npm, dependency: [react, preact], unless: [react-native, expo, ink], stack: react-web, browser: true}
  - {ecosystem: npm, dependency: ["@angular/core"], stack: angular, browser: true, port: 4200}
  - {ecosystem: npm, dependency: [vue], stack: vue, browser: true}
  - {ecosystem: npm, dependency: [svelte, solid-js, lit, ember-source, angular], dev: true, browser: true}
  - {ecosystem: npm, dependency: [vite], dev: true, unless: [vitest, "@nestjs/core"], browser: true, port: 5173}
  - {ecosystem: npm, dependency: [react-scripts, "@vue/cli-service", "@angular/cli", webpack-dev-server], dev: true, unless: ["field:peerDependencies"], runnable: true}
  - {ecosystem: npm, dependency: [vite], dev: true, mark: ["script:dev"], unless: ["field:exports", "field:main", "field:peerDependencies"], runnable: true}
  - {ecosystem: npm, mark: ["script:start", "script:start:prod", "script:serve", "field:bin"], unless: ["field:workspaces", "field:peerDependencies"], runnable: true}
  - {ecosystem: npm, mark: ["field:exports", "field:types", "field:typings", "field:files", "field:publishConfig", "field:peerDependencies"], library: true}
  - {ecosystem: npm, mark: ["product:application"], runnable: true}
  - {ecosystem: npm, mark: ["plugin:@nx/next", "plugin:@nx/remix", "plugin:@nx/nuxt"], server: true, browser: true}
  - {ecosystem: npm, mark: ["plugin:@nx/angular", "plugin:@angular*", "plugin:@nx/react", "plugin:@nx/web"], browser: true}
  - {ecosystem: npm, mark: ["plugin:@nx/expo", "plugin:@nx/react-native"], stack: react-native, ship: client}
  - {ecosystem: npm, dependency: [json-server, mountebank, wiremock, mockserver-node, "@stoplight/prism-cli", "@mockoon/cli", "@mocks-server/main"], unless: [express, fastify, koa, next, react, vue, "@angular/core", "@nestjs/core"], test: true}
  - {ecosystem: npm, dependency: [pg, postgres, pg-promise, slonik], store: postgres}
  - {ecosystem: npm, dependency: [mysql, mysql2, mariadb], store: mysql}
  - {ecosystem: npm, dependency: [mssql, tedious], store: sqlserver}
  - {ecosystem: npm, dependency: [oracledb], store: oracle}
  - {ecosystem: npm, dependency: [mongodb, mongoose], store: mongodb}
  - {ecosystem: npm, dependency: [redis, ioredis, "@redis/client", bull, bullmq, connect-redis], store: redis}
  - {ecosystem: npm, dependency: [memcached, memjs], store: memcached}
  - {ecosystem: npm, dependency: ["@elastic/elasticsearch", "@opensearch-project/opensearch"], store: elasticsearch}
  - {ecosystem: npm, dependency: [kafkajs, node-rdkafka, kafka-node], store: kafka}
  - {ecosystem: npm, dependency: [amqplib, amqp-connection-manager, "@golevelup/nestjs-rabbitmq"], store: rabbitmq}
  - {ecosystem: npm, dependency: [nats, node-nats-streaming], store: nats}
