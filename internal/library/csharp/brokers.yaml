name: Kafka and RabbitMQ
rows:
  - {call: [ProduceAsync, "*producer.Produce"], guess: true, names: {kind: queue, access: write, keyword: [topic]}}
  - {call: [BasicPublish, BasicPublishAsync], guess: true, names: {kind: queue, access: write, position: 1, keyword: [routingKey]}}
  - {call: ["*consumer.Subscribe", BasicConsume, BasicConsumeAsync], guess: true, names: {kind: queue, keyword: [queue]}}
  - {call: [QueueDeclare, QueueDeclareAsync], guess: true, names: {kind: queue, access: declare, keyword: [queue]}}
