name: Redis
imports: [github.com/redis/go-redis, github.com/go-redis/redis]
rows:
  - {call: ["*.LPush", "*.RPush", "*.Publish", "*.LTrim"], names: {kind: queue, access: write, position: 1}}
  - {call: ["*.XAdd"], names: {kind: queue, access: write, position: 1, entry: [Stream]}}
  - {call: ["*.LPop", "*.RPop", "*.LRange", "*.LLen", "*.BRPopLPush", "*.XRange"], names: {kind: queue, position: 1}}
  - {call: ["*.Subscribe", "*.PSubscribe"], names: {kind: queue, position: 1, rest: true}}
  - {call: ["*.BLPop", "*.BRPop"], names: {kind: queue, position: 2, rest: true}}
  - call: ["*.Get", "*.MGet", "*.Exists", "*.TTL", "*.HGet", "*.HMGet", "*.HGetAll", "*.SMembers", "*.SIsMember", "*.ZRange", "*.ZRevRange", "*.ZScore"]
    names: {kind: cache, position: 1}
  - call: ["*.Set", "*.SetEx", "*.SetNX", "*.Del", "*.Expire", "*.Incr", "*.IncrBy", "*.Decr", "*.HSet", "*.HDel", "*.HIncrBy", "*.SAdd", "*.SRem",
      "*.ZAdd", "*.ZRem", "*.ZIncrBy"]
    names: {kind: cache, access: write, position: 1}
