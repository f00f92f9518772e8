format: 1
name: laminas
summary: The route trees of Laminas MVC and Zend Framework, and the merged config of those and of Mezzio.
language: php
coverage: partial
why: A route of the tree takes any verb, and one that is a regular expression or a host name is missed.
rules:
  - match: file
    file: (^|/)config/(autoload/([\w-]+\.)*global|module\.config)\.php$
    setting: {value: $file}
  - match: ['$_.get("config")', '$_.get("Config")']
    value: settings()
    examples:
      - files:
          config/autoload/tax.global.php: "<?php return ['tax' => ['root' => getenv('TAX_URL') ?: null]];"
          src/Rates.php: |
            <?php
            class Rates {
                public function __construct(private string $root) {}
                public function all() { (new \GuzzleHttp\Client())->get($this->root . '/rates'); }
            }
            class RatesFactory {
                public function __invoke($container) { return new Rates($container->get('config')['tax']['root']); }
            }
        gives: ["call GET ${TAX_URL}/rates"]

  - match: "object(type: $_, options: $options, child_routes: $children)"
    value: router()
    mount:
      - {child: $value, prefix: $options.route}
      - {router: $value, child: $children, table: yes}
  - match: "object(type: $_, options: $options, may_terminate: $_, child_routes: $_)"
    route:
      router: $value
      controller: $options.defaults.middleware or $options.defaults.controller
      handler: $options.defaults.action + "Action"
  - match: "object(type: $_, child_routes: $children?, options: $options)"
    file: (^|/)config/
    where: {children: not given}
    value: router()
    route:
      if: $options.route
      router: $value
      path: $options.route
      controller: $options.defaults.middleware or $options.defaults.controller
      handler: $options.defaults.action + "Action"
examples:
  - file: module/Shop/config/module.config.php
    code: |
      <?php
      return ['router' => ['routes' => [
          'ping' => ['type' => Literal::class, 'options' => ['route' => '/ping', 'defaults' => ['controller' => Ping::class]]],
          'api' => ['type' => 'Segment', 'options' => ['route' => '/v2'], 'child_routes' => [
              'pens' => ['type' => 'Segment', 'options' => ['route' => '/pens[/:id]'], 'may_terminate' => true, 'child_routes' => [
                  'inks' => ['type' => 'Literal', 'options' => ['route' => '/inks']],
              ]],
          ]],
      ]]];
    gives: [route ANY /ping, route ANY /v2/pens, "route ANY /v2/pens/{id}", route ANY /v2/pens/inks, "route ANY /v2/pens/{id}/inks"]
