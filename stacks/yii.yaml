format: 1
name: yii
summary: The URL rules of Yii 2.
language: php
coverage: partial
why: Actions that no rule names are missed, and so are rules written as arrays. A REST rule is a gap.
rules:
  - match: "object(enablePrettyUrl: $_, rules: $table)"
    route:
      if: &key 'item(pairs: $table)["0"]'
      action: *key
      except: [class, controller, pattern, route, verb, suffix, only, except, prefix, pluralize, patterns, extraPatterns,
        tokens, defaults, mode, host, name, rules, routePrefix, ruleConfig, encodeParams, normalizer]
      method: 'edit(item(pairs: $table)["0"], "^(?:([A-Z,]+) )?.*", "$1")'
      path: 'edit(edit(item(pairs: $table)["0"], "^[A-Z,]+ +", ""), "<(\w+)[^>]*>", "{${1}}")'
      controller: 'edit(item(pairs: $table)["1"], "/[^/]*$", "Controller")'
      handler: '"action" + edit(item(pairs: $table)["1"], ".*/", "")'
  - line: {contains: UrlRule, pattern: '["'']?\\*yii\\+rest\\+UrlRule'}
    route: {path: unknown(), controller: unread}
examples:
  - file: config/web.php
    code: |
      <?php
      return ['components' => [
          'errorHandler' => ['errorAction' => 'site/error'],
          'urlManager' => ['enablePrettyUrl' => true, 'rules' => ['GET pens/<id:\d+>' => 'pen/view', 'PUT,PATCH inks' => 'ink/save',
              'help' => 'site/help', ['class' => 'yii\rest\UrlRule', 'controller' => 'cap']]],
      ]];
    gives: ["route GET /pens/{id}", route PUT /inks, route PATCH /inks, route ANY /help, "unread routes ANY {...}"]
