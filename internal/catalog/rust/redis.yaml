name: Redis, Kafka, RabbitMQ and NATS
imports: [redis, deadpool_redis, rdkafka, lapin, async_nats]
rows:
  - {call: ["*.lpush", "*.rpush", "*.publish", "*.FutureRecord.to", "*.BaseRecord.to"], names: {kind: queue, access: write}}
  - {call: ["*.lpop", "*.rpop", "*.blpop", "*.brpop", "*.subscribe", "*.basic_consume"], names: {kind: queue}}
  - {call: ["*.basic_publish"], names: {kind: queue, access: write, position: 1}}
  - {call: ["*.get", "*.exists", "*.hget", "*.hgetall"], names: {kind: cache}}
  - {call: ["*.set_ex", "*.del", "*.incr", "*.hset", "*.expire", "*.*onnection*.set"], names: {kind: cache, access: write}}
  - {call: ["*.queue_declare"], names: {kind: queue, access: declare}}
  - {call: ["*.smembers", "*.sismember", "*.zrange", "*.ttl"], names: {kind: cache}}
  - {call: ["*.set_nx", "*.hdel", "*.sadd", "*.srem", "*.zadd"], names: {kind: cache, access: write}}
