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
  - {call: ["*.xAdd", "*.xadd"], names: {kind: queue, access: write}}
  - {call: ["*.lRange", "*.lrange", "*.lLen", "*.llen", "*.psubscribe"], names: {kind: queue}}
  - {call: ["*.mget", "*.ttl", "*.sMembers", "*.smembers", "*.sIsMember", "*.sismember", "*.zRange", "*.zrange", "*.zrevrange"], names: {kind: cache}}
  - call: ["*.setEx", "*.setnx", "*.incrBy", "*.incrby", "*.decr", "*.hMSet", "*.hmset", "*.hDel", "*.hdel", "*.sAdd", "*.sadd", "*.sRem", "*.srem",
      "*.zAdd", "*.zadd"]
    names: {kind: cache, access: write}
