name: Redis
imports: [redis, ioredis, "@upstash/redis", "@redis/client", "@vercel/kv", cache-manager, memjs, memcached, node-cache, keyv]
rows:
  - {call: ["*.lpush", "*.rpush", "*.lPush", "*.rPush", "*.xadd", "*.xAdd", "*.publish"], names: {kind: queue, access: write}}
  - call: ["*.lpop", "*.rpop", "*.blpop", "*.brpop", "*.lrange", "*.llen", "*.lPop", "*.rPop", "*.blPop", "*.brPop", "*.lRange", "*.lLen",
      "*.subscribe", "*.psubscribe", "*.pSubscribe"]
    names: {kind: queue}
  - call: ["*.get", "*.mget", "*.mGet", "*.exists", "*.ttl", "*.hget", "*.hGet", "*.hgetall", "*.hGetAll", "*.smembers", "*.sMembers", "*.zrange",
      "*.zRange", "*.wrap"]
    names: {kind: cache}
  - call: ["*.set", "*.setex", "*.setEx", "*.setnx", "*.setNX", "*.del", "*.expire", "*.incr", "*.incrby", "*.incrBy", "*.decr", "*.hset", "*.hSet",
      "*.hdel", "*.hDel", "*.sadd", "*.sAdd", "*.srem", "*.sRem", "*.zadd", "*.zAdd"]
    names: {kind: cache, access: write}
