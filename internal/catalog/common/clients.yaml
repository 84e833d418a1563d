name: Clients of unknown origin
rows:
  - call: ["*http*.get", "*http*.post", "*http*.put", "*http*.patch", "*http*.delete", "*client.get", "*client.post", "*client.put",
      "*client.patch", "*client.delete", "*api.get", "*api.post", "*api.put", "*api.patch", "*api.delete", "*axios*.get", "*axios*.post",
      "*axios*.put", "*axios*.patch", "*axios*.delete", "*session.get", "*session.post", "*session.put", "*session.patch", "*session.delete"]
    guess: true
    names: {kind: request, method: callee, shape: path}
  - call: [get, post, put, patch, delete, getjson, postjson, putjson, deletejson]
    guess: true
    names: {kind: request, method: callee, shape: url}
  - {call: [load, open, read, read_file, readfile, load_file, loadfile], guess: true, names: {kind: file, shape: system}}
  - {call: [save, write, dump, write_file, writefile], guess: true, names: {kind: file, access: write, shape: system}}
  - call: ["*redis*.get", "*redis*.hget", "*redis*.hgetall", "*redis*.exists", "*redis*.smembers", "*redis*.zrange", "*redis*.mget"]
    guess: true
    names: {kind: cache}
  - call: ["*redis*.set", "*redis*.setex", "*redis*.hset", "*redis*.del", "*redis*.delete", "*redis*.incr", "*redis*.sadd", "*redis*.zadd",
      "*redis*.expire"]
    guess: true
    names: {kind: cache, access: write}
  - {call: [lpush, rpush, xadd, "*redis*.publish"], guess: true, names: {kind: queue, access: write}}
  - {call: [lpop, rpop, blpop, brpop, "*redis*.subscribe"], guess: true, names: {kind: queue}}
  - {call: [request], guess: true, names: {kind: request, entry: [url], method: GET, method_from: {entry: [method]}, shape: url}}
  - {call: [request], guess: true, names: {kind: request, position: 1, method_from: {}, shape: url}}
