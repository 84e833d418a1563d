name: Kafka, RabbitMQ, NATS and SQS
imports: [kafkajs, amqplib, nats, "@aws-sdk/client-sqs", "@nestjs/microservices"]
rows:
  - {call: ["*.send"], names: {kind: queue, access: write, entry: [topic]}}
  - {call: ["*producer.send"], guess: true, names: {kind: queue, access: write, entry: [topic]}}
  - {call: ["*.consumer.subscribe", Consumer.subscribe], names: {kind: queue, entry: [topic, topics]}}
  - {call: ["*consumer.subscribe"], guess: true, names: {kind: queue, entry: [topic, topics]}}
  - {call: [sendToQueue], guess: true, names: {kind: queue, access: write}}
  - {call: [assertQueue], guess: true, names: {kind: queue, access: declare}}
  - {call: ["*channel.consume", ch.consume], guess: true, names: {kind: queue}}
  - {call: ["*.consume", connect.subscribe, NatsConnection.subscribe, EventPattern, MessagePattern], names: {kind: queue}}
  - {call: ["*.*Channel.publish"], names: {kind: queue, access: write, position: 1}}
  - {call: [connect.publish, connect.request, NatsConnection.publish, "Client*.emit", "Client*.send"], names: {kind: queue, access: write}}
  - {call: [SendMessageCommand, SendMessageBatchCommand], names: {kind: queue, access: write, entry: [QueueUrl]}}
  - {call: [ReceiveMessageCommand], names: {kind: queue, entry: [QueueUrl]}}
  - {call: ["*sqs*.sendMessage"], guess: true, names: {kind: queue, access: write, entry: [QueueUrl]}}
  - {call: ["*sqs*.receiveMessage"], guess: true, names: {kind: queue, entry: [QueueUrl]}}
