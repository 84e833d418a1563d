name: BullMQ
imports: [bullmq, bull, "@nestjs/bullmq", "@nestjs/bull"]
rows:
  - {call: [., Queue, InjectQueue], names: {kind: queue, access: write}}
  - {call: [Worker, QueueEvents, Processor], names: {kind: queue}}
