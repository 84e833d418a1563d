name: Kafka, RabbitMQ, NATS and SQS
imports: [Amazon.SQS.Model]
rows:
  - {call: [ProduceAsync, "*producer.Produce"], guess: true, names: {kind: queue, access: write, keyword: [topic]}}
  - {call: [BasicPublish, BasicPublishAsync], guess: true, names: {kind: queue, access: write, position: 1, keyword: [routingKey]}}
  - {call: ["*consumer.Subscribe", BasicConsume, BasicConsumeAsync], guess: true, names: {kind: queue, keyword: [queue]}}
  - {call: [QueueDeclare, QueueDeclareAsync], guess: true, names: {kind: queue, access: declare, keyword: [queue]}}
  - {call: ["*nats*.Publish", "*nats*.PublishAsync", CreateSender], guess: true, names: {kind: queue, access: write}}
  - {call: ["*nats*.SubscribeAsync", CreateReceiver, CreateProcessor, ReceiveEndpoint], guess: true, names: {kind: queue}}
  - {call: ["*sqs*.SendMessageAsync"], guess: true, names: {kind: queue, access: write, shape: url}}
  - {call: ["*sqs*.ReceiveMessageAsync"], guess: true, names: {kind: queue, shape: url}}
  - {call: [SendMessageRequest], names: {kind: queue, access: write, keyword: [QueueUrl]}}
  - {call: [ReceiveMessageRequest], names: {kind: queue, keyword: [QueueUrl]}}
