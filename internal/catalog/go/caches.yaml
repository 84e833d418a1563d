name: gomemcache and go-cache
imports: [github.com/bradfitz/gomemcache/memcache, github.com/patrickmn/go-cache]
rows:
  - {call: ["*.Get", "*.GetMulti"], names: {kind: cache}}
  - {call: [Item], names: {kind: cache, access: write, position: -1, keyword: [Key]}}
  - {call: ["*.Delete", "*.Increment", "*.SetDefault", Cache.Set], names: {kind: cache, access: write}}
