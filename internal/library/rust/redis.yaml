name: Redis, Kafka and RabbitMQ
imports: [redis, deadpool_redis, rdkafka, lapin]
rows:
  - {call: ["*.lpush", "*.rpush", "*.publish", "*.FutureRecord.to", "*.BaseRecord.to"], names: {kind: queue, access: write}}
  - {call: ["*.lpop", "*.rpop", "*.blpop", "*.brpop", "*.subscribe", "*.basic_consume"], names: {kind: queue}}
  - {call: ["*.basic_publish"], names: {kind: queue, access: write, position: 1}}
  - {call: ["*.get", "*.exists", "*.hget", "*.hgetall"], names: {kind: cache}}
  - {call: ["*.set_ex", "*.del", "*.incr", "*.hset", "*.expire", "*.*onnection*.set"], names: {kind: cache, access: write}}
