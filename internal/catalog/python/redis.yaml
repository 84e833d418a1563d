name: Redis
imports: [redis, aioredis, valkey, django_redis]
rows:
  - call: ["*.lpush", "*.rpush", "*.xadd", "*.publish", "*.ltrim"]
    names: {kind: queue, access: write, keyword: [name, channel]}
  - call: ["*.lpop", "*.rpop", "*.blpop", "*.brpop", "*.lrange", "*.llen", "*.brpoplpush", "*.rpoplpush", "*.lmove", "*.xread", "*.xrange",
      "*.subscribe", "*.psubscribe"]
    names: {kind: queue, keyword: [name, keys, streams]}
  - {call: ["*.xreadgroup"], names: {kind: queue, position: 2, keyword: [streams]}}
  - call: ["*.get", "*.mget", "*.exists", "*.ttl", "*.hget", "*.hmget", "*.hgetall", "*.hexists", "*.hkeys", "*.smembers", "*.sismember",
      "*.scard", "*.zrange", "*.zrevrange", "*.zrangebyscore", "*.zscore", "*.zcard"]
    names: {kind: cache, keyword: [name]}
  - call: ["*.set", "*.setex", "*.setnx", "*.mset", "*.getset", "*.delete", "*.unlink", "*.expire", "*.incr", "*.incrby", "*.incrbyfloat", "*.decr", "*.decrby", "*.append", "*.hincrbyfloat", "*.hsetnx", "*.pfadd",
      "*.hset",
      "*.hmset", "*.hdel", "*.hincrby", "*.sadd", "*.srem", "*.zadd", "*.zrem", "*.zincrby", "*.lock"]
    names: {kind: cache, access: write, keyword: [name]}
