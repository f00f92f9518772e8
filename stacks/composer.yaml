format: 1
name: composer
summary: What composer.json says about a project.
coverage: strong
why: A project without composer.json shows only in its code.
detect:
  - {ecosystem: composer, stack: php}
  - {ecosystem: composer, dependency: [laravel/framework, laravel/lumen-framework, symfony/framework-bundle, slim/slim, cakephp/cakephp, codeigniter4/framework, yiisoft/yii2], server: true, port: 8000}
  - {ecosystem: composer, dependency: [codeigniter/framework, yiisoft/yii, yiisoft/yii-http, mezzio/mezzio, laminas/laminas-mvc, api-platform/core, hyperf/http-server, nette/application, spiral/framework, topthink/framework, mikecao/flight, flightphp/core, silex/silex], unless: ["packaging:library"], server: true}
  - {ecosystem: composer, mark: ["packaging:project"], runnable: true}
  - {ecosystem: composer, mark: ["packaging:library", "packaging:symfony-bundle"], library: true}
  - {ecosystem: composer, dependency: [nuwave/lighthouse, webonyx/graphql-php, rebing/graphql-laravel], graphql: true}
  - {ecosystem: composer, dependency: ["ext-*pgsql"], store: postgres}
  - {ecosystem: composer, dependency: ["ext-*mysql*"], store: mysql}
  - {ecosystem: composer, dependency: ["mongodb/*", ext-mongodb], store: mongodb}
  - {ecosystem: composer, dependency: [predis/predis, ext-redis], store: redis}
  - {ecosystem: composer, dependency: ["php-amqplib/*", ext-amqp], store: rabbitmq}
  - {ecosystem: composer, dependency: ["*kafka*"], store: kafka}
