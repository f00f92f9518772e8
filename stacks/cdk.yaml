format: 1
name: cdk
summary: The functions, routes, queues and rules of an AWS CDK app, and of a serverless.ts.
language: [javascript, python, java, kotlin, csharp, go]
coverage: partial
why: A construct from another package, and one made by Java's Builder.create, are missed.
rules:
  - match: "Queue|Topic|Stream|Table|TableV2|Bucket|EventBus|NewQueue|NewTopic|NewStream|NewTable|NewBucket|NewEventBus($_, $id, queueName|queue_name|topicName|topic_name|streamName|stream_name|tableName|table_name|bucketName|bucket_name|eventBusName|event_bus_name: $called?)"
    imports: &cdk [aws-cdk-lib*, "@aws-cdk/*", aws_cdk*, software/amazon/awscdk*, Amazon/CDK*, github.com/aws/aws-cdk-go*]
    value: 'cloud(url: $called or variable("stack.name") + "-" + $id)'
  - match:
      - Queue|Topic|Stream|Table|TableV2|Bucket|EventBus.from*Arn|from*Name|from_*_arn|from_*_name|From*Arn|From*Name($_, $_, $called)
      - "Queue|Table.from*ttributes|From*Attributes(queueArn|queue_arn|tableName|table_name|tableArn|table_arn: $called)"
      - Fn.importValue|import_value|ImportValue($called)
      - StringParameter.valueForStringParameter|value_for_string_parameter|valueFromLookup|value_from_lookup($_, $called)
      - StringParameter.fromStringParameterName|from_string_parameter_name($_, $_, $called)
    imports: *cdk
    value: 'cloud(url: $called)'
  - match:
      - "CfnOutput(exportName|export_name: $called, value: $stands)"
      - "StringParameter(parameterName|parameter_name: $called, stringValue|string_value: $stands)"
    imports: *cdk
    feed: {if: $stands.isResource, alias: yes, from: $called, to: $stands}

  - match: Code.fromAsset|from_asset|FromAsset($folder)
    imports: *cdk
    value: $folder
  - match: "NodejsFunction($_, $id, functionName: $called?, entry: $entry?, handler: $handler?, environment: $variables?, events: $events?)"
    imports: *cdk
    value: &function 'cloud(url: $called or $id, function: yes)'
    function: {name: $called or $id, handler: '(edit($entry, "\.[mc]?[jt]sx?$", "") or $id) + "." + ($handler or "handler")', environment: $variables}
    feed: &events {broker: item($events).broker, from: item($events).from, filter: item($events).filter, to: $value}
  - match: "Function|PythonFunction|GoFunction|DockerImageFunction|NewFunction|NewGoFunction($_, $id, functionName|function_name: $called?, code|entry: $code, index: $index?, handler: $handler?, environment: $variables?, events: $events?)"
    imports: *cdk
    value: *function
    function: {name: $called or $id, folder: $code, handler: 'edit($index, "py$", "") + $handler', environment: $variables}
    feed: *events
  - match: Function.from*Arn|from*Name|from_*_arn|from_*_name|From*Arn|From*Name($_, $_, $called)
    imports: *cdk
    value: 'cloud(url: edit($called, "^.*:function:", ""), function: yes)'

  - match: "$kind:SqsEventSource|SnsEventSource|KinesisEventSource|DynamoEventSource|S3EventSource|NewSqsEventSource|NewSnsEventSource($from, filterPolicy|filter_policy: $filter?)"
    imports: *cdk
    value: 'handle(broker: edit(lower(edit($kind, "^New|EventSource", "")), "dynamo", "dynamodb"), from: $from, filter: $filter)'
  - match: $function.addEventSource|add_event_source|AddEventSource($source)
    imports: *cdk
    feed: {broker: $source.broker, from: $source.from, filter: $source.filter, to: $function}
  - match: "SqsSubscription|LambdaSubscription|NewSqsSubscription|NewLambdaSubscription($to, filterPolicy|filter_policy: $filter?)"
    imports: *cdk
    value: 'handle(to: $to, filter: $filter)'
  - match: $topic.addSubscription|add_subscription|AddSubscription($subscription)
    imports: *cdk
    feed: {broker: sns, from: $topic, filter: $subscription.filter, to: $subscription.to}
  - match: "SubscriptionFilter.stringFilter|string_filter|StringFilter(allowlist: $allowed?, denylist: $denied?)"
    value: '$allowed or handle(except: $denied)'
  - match: jsii.Strings($items...)
    value: $items
    examples:
      - file: main.go
        code: |
          package main
          import ("github.com/aws/aws-cdk-go/awscdk/v2/awsevents"; "github.com/aws/aws-cdk-go/awscdk/v2/awssqs"; "github.com/aws/aws-cdk-go/awscdk/v2/awseventstargets")
          func deploy() {
          	jobs := awssqs.NewQueue(stack, jsii.String("Jobs"), &awssqs.QueueProps{QueueName: jsii.String("jobs")})
          	rule := awsevents.NewRule(stack, jsii.String("Cut"), &awsevents.RuleProps{EventPattern: &awsevents.EventPattern{Source: jsii.Strings("felt")}})
          	rule.AddTarget(awseventstargets.NewSqsQueue(jobs, nil))
          }
        gives: [feed eventbridge default to jobs if Source=felt]
  - match: EventPattern(...)
    imports: *cdk
    value: object($match...)
  - match: Match.prefix|Prefix($start)
    imports: *cdk
    value: $start + "*"
  - match:
      - LambdaFunction|SqsQueue|SnsTopic|KinesisStream|LambdaIntegration|LambdaDestination|SqsDestination|SnsDestination($target)
      - NewLambdaFunction|NewSqsQueue|NewLambdaIntegration|Code_FromAsset($target)
      - jsii.String($target)
      - HttpLambdaIntegration($_, $target)
    imports: *cdk
    value: $target
  - match: $bucket.addEventNotification|add_event_notification|AddEventNotification($_, $target)
    imports: *cdk
    feed: {broker: s3, from: $bucket, to: $target}
  - match: "Rule|NewRule($_, $_, eventPattern|event_pattern: $pattern, eventBus|event_bus: $bus?, targets: $targets?)"
    imports: *cdk
    value: 'handle(broker: "eventbridge", from: $bus or "default", filter: $pattern)'
    feed: {broker: eventbridge, from: $bus or "default", filter: $pattern, to: $targets}
  - match: "Rule|NewRule($_, $_, schedule: $_, targets: $targets?)"
    imports: *cdk
    value: 'handle(broker: "schedule")'
    feed: {broker: schedule, to: $targets}
  - match: $rule.addTarget|add_target|AddTarget($target)
    imports: *cdk
    feed: {broker: $rule.broker, from: $rule.from, filter: $rule.filter, to: $target}

  - match: "RestApi|LambdaRestApi|NewRestApi($_, $_, handler|defaultIntegration|default_integration: $to?)"
    imports: *cdk
    value: 'handle(root: handle(path: "/", to: $to), Root: handle(path: "/", to: $to))'
  - match: $parent.addResource|add_resource|AddResource|resourceForPath|resource_for_path|ResourceForPath($part)
    imports: *cdk
    value: 'handle(path: join($parent.path, edit($part, "\+\}", "...}")), to: $parent.to)'
  - match: $resource.addMethod|add_method|AddMethod($verb, integration=$to?)
    imports: *cdk
    feed: {broker: http, method: $verb, from: $resource.path, to: $to or $resource.to}
  - match: "$_.addRoutes|add_routes|AddRoutes(path: $path, methods: $verbs?, integration: $to)"
    imports: *cdk
    feed: {broker: http, method: $verbs or ANY, from: 'edit($path, "\+\}", "...}")', to: $to}

  # The Serverless Framework's file as code.
  - match: "object(handler: $handler, events: $events)"
    where: {handler: text, events: list}
    function: {name: $handler, handler: $handler}
    feed:
      - if: item($events).http or item($events).httpApi
        broker: http
        method: item($events).http.method or item($events).httpApi.method
        from: item($events).http.path or item($events).httpApi.path
        to: 'cloud(url: $handler, function: yes)'
      - {if: item($events).sqs, broker: sqs, from: item($events).sqs.arn or item($events).sqs, to: 'cloud(url: $handler, function: yes)'}
      - {if: item($events).sns, broker: sns, from: item($events).sns.arn or item($events).sns, to: 'cloud(url: $handler, function: yes)'}
  - match: $function.addEnvironment|add_environment|AddEnvironment($key, $given)
    imports: *cdk
    function: {name: $function, variable: $key, value: $given}
  - match:
      - "$function.addEventSourceMapping|add_event_source_mapping|AddEventSourceMapping(eventSourceArn|event_source_arn: $from)"
      - "EventSourceMapping(target: $function, eventSourceArn|event_source_arn: $from)"
    imports: *cdk
    feed: {broker: topic, from: $from, to: $function}
  - match: "Subscription|CfnSubscription(topic|topicArn|topic_arn: $topic, endpoint: $to, filterPolicy|filter_policy: $filter?)"
    imports: *cdk
    feed: {broker: sns, from: $topic, filter: $filter, to: $to}
  - match: "CfnPipe(source: $from, target: $to)"
    imports: *cdk
    feed: {broker: topic, from: $from, to: $to}
  - match: EventBus($bus)
    imports: *cdk
    value: $bus
  - match: "$resource.addProxy|add_proxy|AddProxy(defaultIntegration|default_integration: $to?)"
    imports: *cdk
    feed: {broker: http, method: ANY, from: 'join($resource.path, "{proxy...}")', to: $to or $resource.to}
    examples:
      - file: stack.ts
        code: |
          import * as cdk from 'aws-cdk-lib';
          const jobs = new Queue(this, 'Jobs', { queueName: 'jobs' });
          const dyer = new NodejsFunction(this, 'Dyer', { entry: 'dye.ts', events: [new SqsEventSource(jobs)] });
          dyer.addEnvironment('JOBS', jobs.queueUrl);
          dyer.addEventSourceMapping('Clicks', { eventSourceArn: 'clicks' });
          new Subscription(this, 'Sold', { topic: Topic.fromTopicArn(this, 'T', 'sold'), endpoint: jobs.queueArn });
          new CfnPipe(this, 'Pipe', { source: 'cuts', target: jobs.queueArn });
          const central = EventBus.fromEventBusName(this, 'Central', 'central');
          new Rule(this, 'On', { eventPattern: { source: ['felt'] }, targets: [new targets.EventBus(central)] });
          new RestApi(this, 'Api').root.addResource('dyes').addProxy({ defaultIntegration: new LambdaIntegration(dyer) });
        gives:
          - function Dyer dye.handler
          - variable Dyer JOBS=jobs
          - feed sqs jobs to function Dyer
          - feed topic clicks to function Dyer
          - feed sns sold to jobs
          - feed topic cuts to jobs
          - feed eventbridge default to central if source=felt
          - feed http ANY /dyes/{proxy...} to function Dyer
examples:
  - file: lib/stack.ts
    code: |
      import * as cdk from 'aws-cdk-lib';
      const jobs = new sqs.Queue(this, 'Jobs');
      const sold = sns.Topic.fromTopicArn(this, 'Sold', Fn.importValue('sold-arn'));
      const packer = new NodejsFunction(this, 'Packer', { entry: 'src/pack.ts', environment: { JOBS: jobs.queueUrl } });
      const old = lambda.Function.fromFunctionName(this, 'Old', 'old-packer');
      packer.addEventSource(new SqsEventSource(jobs));
      sold.addSubscription(new SqsSubscription(jobs, { filterPolicy: { kind: SubscriptionFilter.stringFilter({ allowlist: ['hat'] }) } }));
      new Rule(this, 'Felt', { eventPattern: { source: Match.prefix('felt') } }).addTarget(new LambdaFunction(old));
      new Rule(this, 'Nightly', { schedule, targets: [new LambdaFunction(packer)] });
      new Bucket(this, 'Scans', { bucketName: 'scans' }).addEventNotification(created, new LambdaDestination(packer));
      const hats = new RestApi(this, 'Api').root.addResource('hats');
      hats.addResource('{id}').addMethod('GET', new LambdaIntegration(packer));
      http.addRoutes({ path: '/caps', methods: [HttpMethod.POST], integration: new HttpLambdaIntegration('Caps', packer) });
      new CfnOutput(this, 'JobsUrl', { exportName: 'jobs-url', value: jobs.queueUrl });
      new CfnOutput(this, 'Note', { exportName: 'note', value: 'plain' });
    gives:
      - function Packer src/pack.handler
      - variable Packer JOBS=${stack.name}-Jobs
      - feed sqs ${stack.name}-Jobs to function Packer
      - feed sns sold-arn to ${stack.name}-Jobs if kind=hat
      - feed eventbridge default to function old-packer if source=felt*
      - feed schedule to function Packer
      - feed s3 scans to function Packer
      - feed http GET /hats/{id} to function Packer
      - feed http POST /caps to function Packer
      - alias jobs-url ${stack.name}-Jobs
  - file: stack.py
    code: |
      from aws_cdk import aws_lambda as lambda_, aws_events as events
      dyer = lambda_.Function(self, "Dyer", code=lambda_.Code.from_asset("dye"), handler="app.run")
      events.Rule(self, "Cut", event_pattern=events.EventPattern(detail_type=["FeltCut"]), targets=[LambdaFunction(dyer)])
    gives: [function Dyer dye app.run, feed eventbridge default to function Dyer if detail_type=FeltCut]
  - file: serverless.ts
    code: |
      export default { handler: 'src/hats.show', events: [{ http: { method: 'get', path: 'hats/{id}' } }, { sqs: 'arn:aws:sqs:eu:1:felt' }] };
    gives:
      - function src/hats.show src/hats.show
      - feed http GET hats/{id} to function src/hats.show
      - feed sqs arn:aws:sqs:eu:1:felt to function src/hats.show
