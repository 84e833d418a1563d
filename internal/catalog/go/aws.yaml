name: Kafka, RabbitMQ, NATS and SQS
imports: [github.com/aws/aws-sdk-go-v2/aws, github.com/aws/aws-sdk-go/aws]
rows:
  - {call: [String], returns: same}
