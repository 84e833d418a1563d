name: Kafka, RabbitMQ, JMS and SQS
imports: [org.springframework.kafka, org.springframework.amqp, org.springframework.jms, org.apache.kafka, com.rabbitmq, io.awspring.cloud, io.nats,
  software.amazon.awssdk.services.sqs]
rows:
  - {call: ["*.KafkaListener"], names: {kind: queue, position: -1, keyword: [topics]}}
  - {call: ["*.RabbitListener"], names: {kind: queue, position: -1, keyword: [queues]}}
  - {call: ["*.JmsListener", "*.SqsListener"], names: {kind: queue, keyword: [destination, value, queueNames]}}
  - {call: ["*.KafkaTemplate.send", "*.ProducerRecord", "*.JmsTemplate.convertAndSend", "*.SqsTemplate.send", "*.Connection.publish"], names: {kind: queue, access: write}}
  - {call: ["*.RabbitTemplate.convertAndSend", "*.AmqpTemplate.convertAndSend"], names: {kind: queue, access: write, position: 1, from_end: true}}
  - {call: ["*.basicPublish"], names: {kind: queue, access: write, position: 1}}
  - {call: ["*.*Consumer.subscribe", "*.basicConsume", "*.Connection.subscribe"], names: {kind: queue}}
  - {call: ["*.queueDeclare", core.Queue, "*.NewTopic", "*.TopicBuilder.name"], names: {kind: queue, access: declare}}
  - {call: ["*.SendMessageRequest.builder.*.queueUrl", "*.Nats.connect.publish", "*.Nats.connect.request"], names: {kind: queue, access: write}}
  - {call: ["*.ReceiveMessageRequest.builder.*.queueUrl", "*.Nats.connect.subscribe", "*.Dispatcher.subscribe", "*.StreamsBuilder.stream"], names: {kind: queue}}
