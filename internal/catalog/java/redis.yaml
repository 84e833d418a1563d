name: Redis and Spring's cache
imports: [redis.clients, io.lettuce, org.springframework.data.redis, org.springframework.cache]
rows:
  - {call: ["*.lpush", "*.rpush", "*.leftPush", "*.rightPush", "*.publish", "*.convertAndSend", "*.xadd"], names: {kind: queue, access: write}}
  - {call: ["*.lpop", "*.rpop", "*.leftPop", "*.rightPop", "*.lrange"], names: {kind: queue}}
  - {call: ["*.blpop", "*.brpop"], names: {kind: queue, rest: true}}
  - {call: ["*.get", "*.hget", "*.hgetAll", "*.exists", "*.hasKey", "*.smembers", "*.members", "*.entries"], names: {kind: cache}}
  - call: ["*.set", "*.setex", "*.setIfAbsent", "*.del", "*.delete", "*.expire", "*.incr", "*.increment", "*.hset", "*.sadd", "*.zadd"]
    names: {kind: cache, access: write}
  - {call: ["*.Cacheable"], names: {kind: cache, keyword: [value, cacheNames]}}
  - {call: ["*.CachePut", "*.CacheEvict"], names: {kind: cache, access: write, keyword: [value, cacheNames]}}
