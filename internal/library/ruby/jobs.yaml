name: Sidekiq, Active Job, Bunny and Kafka
ambient: true
rows:
  - {call: ["*.sidekiq_options"], names: {kind: queue, position: -1, keyword: [queue]}}
  - {call: ["*.queue_as", "*.from_queue"], names: {kind: queue}}
  - {call: [Sidekiq.Client.push], names: {kind: queue, access: write, entry: [queue]}}
  - {call: [set], guess: true, names: {kind: queue, access: write, position: -1, keyword: [queue]}}
  - {call: [publish], guess: true, names: {kind: queue, access: write, position: -1, keyword: [routing_key]}}
  - {call: ["*channel.queue"], guess: true, names: {kind: queue, access: declare}}
  - {call: [deliver_message, produce, produce_async, produce_sync], guess: true, names: {kind: queue, access: write, position: -1, keyword: [topic]}}
