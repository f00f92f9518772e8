format: 1
name: aws-events
summary: EventBridge, Kinesis, the writes that DynamoDB and S3 stream to others, subscriptions to SNS, and direct invokes of Lambda functions.
language: [javascript, python, java, kotlin, csharp, go, ruby, php]
coverage: partial
why: A request that a builder makes in several statements is missed, and so is a write through an object mapper.
rules:
  - match:
      - "object(EventBusName|event_bus_name: $bus?, Detail: $body?, Source: $source, DetailType|detail_type: $kind)"
      - "PutEventsRequestEntry(EventBusName: $bus?, Detail: $body?, Source: $source, DetailType: $kind)"
      - "$_.entries(eventBusName: $bus?, detail: $body?, source: $source, detailType: $kind)"
      - "$_.withEntries(withEventBusName: $bus?, withDetail: $body?, withSource: $source, withDetailType: $kind)"
    where: {kind: not list}
    publish: {broker: eventbridge, exchange: $bus, topic: $kind, attributes: 'object(source: $source, detailType: $kind)', body: $body}

  # The type is set later, so the source alone tells who takes it.
  - match: "object(Detail: $body?, DetailType: $kind?, Source: $source, EventBusName: $bus)"
    where: {kind: not given}
    publish: {broker: eventbridge, exchange: $bus, attributes: 'object(source: $source, detailType: unknown())', body: $body}
    examples:
      - file: a.py
        code: 'entry = {"Source": "shop", "EventBusName": "sales"}'
        gives: [publish eventbridge exchange sales]
  - match:
      - "PutRecordCommand|PutRecordsCommand|PutRecordInput|PutRecordsInput|PutRecordRequest|PutRecordsRequest(StreamName|StreamARN: $stream, Data: $body?)"
      - "$_.putRecord|putRecords|put_record|put_records(StreamName|StreamARN|stream_name|withStreamName: $stream, Data: $body?)"
      - $_.addUserRecord($stream, $_, $body)
    publish: {broker: kinesis, topic: $stream, body: $body}
  - match:
      - "GetShardIteratorCommand|GetShardIteratorInput|GetShardIteratorRequest(StreamName|StreamARN: $stream)"
      - "$_.getShardIterator|get_shard_iterator(StreamName|StreamARN|stream_name: $stream)"
      - ConfigsBuilder($stream, $_, $_, $_, $_, $_, $handler)
    subscribe: {broker: kinesis, topic: $stream, run: $handler or $self}

  # A write is a message only where a stream or a notification is seen to pass it on.
  - match:
      - "PutCommand|UpdateCommand|DeleteCommand|PutItemCommand|UpdateItemCommand|DeleteItemCommand(TableName: $table, Item: $body?)"
      - "PutItemInput|UpdateItemInput|DeleteItemInput|PutItemRequest|UpdateItemRequest|DeleteItemRequest(TableName: $table, Item: $body?)"
      - "$_.put|update|putItem|updateItem|deleteItem|put_item|update_item|delete_item(TableName|table_name: $table, Item: $body?)"
      - "$_.Table($table).put_item|update_item|delete_item|batch_writer(Item: $body?)"
    publish: {broker: dynamodb, topic: $table, body: $body, guess: yes}
  - match:
      - "PutObjectCommand|PutObjectInput|PutObjectRequest(Bucket|BucketName: $bucket)"
      - "$_.putObject|put_object|upload(Bucket: $bucket)"
      - $_.upload_file|upload_fileobj($_, Bucket=$bucket, Key=$_)
    publish: {broker: s3, topic: $bucket, guess: yes}

  - match:
      - 'SubscribeCommand|SubscribeInput|SubscribeRequest(TopicArn: $topic, Protocol: "sqs", Endpoint: $queue, FilterPolicy: $filter?)'
      - '$_.subscribe(TopicArn|topic_arn: $topic, Protocol: "sqs", Endpoint: $queue, FilterPolicy: $filter?)'
    bind: {broker: sns, topic: $topic, queue: $queue, filter: $filter}

  - match:
      - "InvokeCommand|InvokeInput|InvokeRequest(FunctionName: $function, Payload: $payload?)"
      - "$_.invoke|invokeAsync|invoke_async(FunctionName|function_name|withFunctionName: $function, Payload|withPayload: $payload?)"
    invoke: {function: $function, payload: $payload}
  - match:
      - "StartExecutionCommand|StartSyncExecutionCommand|StartExecutionInput|StartExecutionRequest(stateMachineArn: $machine)"
      - "$_.startExecution|startSyncExecution|start_execution|start_sync_execution(stateMachineArn|state_machine_arn: $machine)"
    invoke: {function: $machine}
    examples:
      - file: a.py
        code: 'states.start_execution(stateMachineArn="refunds", input=order)'
        gives: [invoke lambda refunds]
examples:
  - file: a.js
    code: |
      const entries = hats.map((hat) => ({ Source: 'shop', DetailType: 'HatSold', Detail: JSON.stringify(hat) }));
      const rule = { source: ['shop'], detailType: ['HatSold'] };
      kinesis.send(new PutRecordCommand({ StreamName: 'clicks', Data }));
      kinesis.getShardIterator({ StreamName: 'views' });
      documents.send(new PutCommand({ TableName: 'hats', Item }));
      function ask(name, event) { return lambda.send(new InvokeCommand({ FunctionName: name, Payload: Buffer.from(JSON.stringify(event)) })); }
      ask('stock', { httpMethod: 'GET', path: `/hats/${id}` });
      ask('resize', { width: 3 });
    gives:
      - publish eventbridge HatSold
      - publish kinesis clicks
      - subscribe kinesis views
      - "publish? dynamodb hats"
      - store dynamodb database hats
      - invoke lambda stock GET /hats/{id}
      - invoke lambda resize
  - file: a.py
    code: |
      s3.put_object(Bucket="scans", Key=name)
      sns.subscribe(TopicArn="sold", Protocol="sqs", Endpoint="packs")
      client.invoke(FunctionName="stock", Payload=json.dumps({"rawPath": "/caps", "requestContext": {"http": {"method": "POST"}}}).encode("utf-8"))
    gives: ["publish? s3 scans", store s3 database scans, bind sns sold queue packs, invoke lambda stock POST /caps]
  - file: A.java
    code: |
      class A {
          void sell() {
              PutEventsRequestEntry sold = PutEventsRequestEntry.builder().source("shop").detailType("HatSold").eventBusName("sales").build();
              events.putEvents(PutEventsRequest.builder().entries(sold).build());
              lambda.invoke(InvokeRequest.builder().functionName("resize").payload(bytes).build());
          }
      }
    gives: [publish eventbridge HatSold exchange sales, invoke lambda resize]
