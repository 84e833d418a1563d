name: Kafka, RabbitMQ, NATS and SQS
imports: [kafka, aiokafka, confluent_kafka, pika, aio_pika, nats, boto3]
rows:
  - {call: ["*Producer.send", "*Producer.send_and_wait", "*Producer.produce"], names: {kind: queue, access: write, keyword: [topic]}}
  - {call: ["*KafkaConsumer"], names: {kind: queue, rest: true}}
  - {call: ["*.subscribe"], names: {kind: queue, keyword: [topics, subject]}}
  - {call: [connect.publish, connect.request, connect.jetstream.publish], names: {kind: queue, access: write, keyword: [subject]}}
  - {call: [basic_publish], guess: true, names: {kind: queue, access: write, position: 1, keyword: [routing_key]}}
  - {call: ["*.publish"], names: {kind: queue, access: write, position: -1, keyword: [routing_key]}}
  - {call: [basic_consume, basic_get], guess: true, names: {kind: queue, keyword: [queue]}}
  - {call: [queue_declare, declare_queue], guess: true, names: {kind: queue, access: declare, keyword: [queue, name]}}
  - {call: [send_message, send_message_batch], guess: true, names: {kind: queue, access: write, position: -1, keyword: [QueueUrl]}}
  - {call: [receive_message], guess: true, names: {kind: queue, position: -1, keyword: [QueueUrl]}}
  - {call: [get_queue_by_name, get_queue_url], guess: true, names: {kind: queue, position: -1, keyword: [QueueName]}}
