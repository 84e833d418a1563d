name: Redis and RabbitMQ
imports: [Redis, Predis, Illuminate\Support\Facades\Redis]
rows:
  - {call: ["*.lPush", "*.rPush", "*.lpush", "*.rpush", "*.publish"], names: {kind: queue, access: write}}
  - {call: ["*.lPop", "*.rPop", "*.blPop", "*.brPop", "*.lpop", "*.rpop", "*.blpop", "*.brpop", "*.subscribe"], names: {kind: queue}}
  - {call: ["*.get", "*.exists", "*.hGet", "*.hget", "*.hGetAll", "*.hgetall"], names: {kind: cache}}
  - {call: ["*.set", "*.setex", "*.del", "*.expire", "*.incr", "*.hSet", "*.hset"], names: {kind: cache, access: write}}
  - {call: [basic_publish], guess: true, names: {kind: queue, access: write, position: 2}}
  - {call: [basic_consume], guess: true, names: {kind: queue}}
  - {call: [queue_declare], guess: true, names: {kind: queue, access: declare}}
