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
  - {call: [Resque.enqueue_to], names: {kind: queue, access: write}}
  - {call: [send_message], guess: true, names: {kind: queue, access: write, position: -1, keyword: [queue_url]}}
  - {call: [receive_message], guess: true, names: {kind: queue, position: -1, keyword: [queue_url]}}
  - {call: ["*.shoryuken_options"], names: {kind: queue, position: -1, keyword: [queue]}}
  - {call: ["*.subscribes_to"], names: {kind: queue, rest: true}}
  - {call: ["*consumer.subscribe"], guess: true, names: {kind: queue}}
  - {call: ["*nats.publish"], guess: true, names: {kind: queue, access: write}}
  - {call: ["*nats.subscribe"], guess: true, names: {kind: queue}}
