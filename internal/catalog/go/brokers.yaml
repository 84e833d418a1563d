name: Kafka, RabbitMQ, NATS and SQS
imports: [github.com/segmentio/kafka-go, github.com/IBM/sarama, github.com/Shopify/sarama, github.com/rabbitmq/amqp091-go,
  github.com/streadway/amqp, github.com/nats-io/nats.go, github.com/aws/aws-sdk-go-v2/service/sqs]
rows:
  - {call: [Writer, WriterConfig, Message, ProducerMessage], names: {kind: queue, access: write, position: -1, keyword: [Topic]}}
  - {call: [ReaderConfig], names: {kind: queue, position: -1, keyword: [Topic, GroupTopics]}}
  - {call: ["*.ConsumePartition", "*Channel.Consume", "*.Channel.Consume", "*.Subscribe", "*.SubscribeSync", "*.QueueSubscribe", "*.ChanSubscribe"], names: {kind: queue}}
  - {call: ["*ConsumerGroup.Consume"], names: {kind: queue, position: 1}}
  - {call: ["*.QueueDeclare"], names: {kind: queue, access: declare}}
  - {call: ["*.Channel.Publish"], names: {kind: queue, access: write, position: 1}}
  - {call: ["*.PublishWithContext"], names: {kind: queue, access: write, position: 2}}
  - {call: [Conn.Publish, Connect.Publish, Conn.Request, Connect.Request, "*.JetStream*.Publish"], names: {kind: queue, access: write}}
  - {call: [SendMessageInput], names: {kind: queue, access: write, position: -1, keyword: [QueueUrl]}}
  - {call: [ReceiveMessageInput], names: {kind: queue, position: -1, keyword: [QueueUrl]}}
