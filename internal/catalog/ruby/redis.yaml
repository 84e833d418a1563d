name: Redis
imports: [Redis, Dalli]
rows:
  - {call: ["*.lpush", "*.rpush", "*.xadd", "*.publish"], names: {kind: queue, access: write}}
  - {call: ["*.lpop", "*.rpop", "*.blpop", "*.brpop", "*.lrange", "*.llen", "*.subscribe"], names: {kind: queue}}
  - {call: ["*.get", "*.mget", "*.exists?", "*.hget", "*.hgetall", "*.smembers", "*.zrange"], names: {kind: cache}}
  - {call: ["*.set", "*.setex", "*.del", "*.expire", "*.incr", "*.hset", "*.sadd", "*.srem", "*.zadd"], names: {kind: cache, access: write}}
  - {call: ["*.ttl", "*.hmget", "*.sismember", "*.scard", "*.zrevrange", "*.zscore", "*.fetch"], names: {kind: cache}}
  - {call: ["*.setnx", "*.incrby", "*.decr", "*.hmset", "*.hdel", "*.hincrby", "*.zrem", "*.zincrby", "*.delete"], names: {kind: cache, access: write}}
