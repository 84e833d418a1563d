name: Laravel
imports: [Illuminate\Support\Facades]
ambient: true
rows:
  - {call: ["Http.*.get", "Http.*.post", "Http.*.put", "Http.*.patch", "Http.*.delete"], names: {kind: request, method: callee}}
  - {call: ["Http.*.baseUrl"], base: {}}
  - {call: ["Http.*.json"], returns: data}
  - {call: ["Http.*.send"], names: {kind: request, position: 1, method_from: {}}}
  - {call: ["Http.*.json", "Http.*.collect"], returns: data, names: {kind: key}}
  - {call: ["Http.*.post", "Http.*.put", "Http.*.patch"], names: {kind: key, access: write, position: 1}}
  - {call: ["Storage.*.get", "Storage.*.json", "Storage.*.exists", "Storage.*.download", File.get, File.json, File.exists], names: {kind: file}}
  - {call: ["Storage.*.put", "Storage.*.append", "Storage.*.delete", File.put, File.append, File.delete], names: {kind: file, access: write}}
  - {call: [Queue.pushOn, Queue.laterOn], names: {kind: queue, access: write}}
  - {call: ["Cache.*.get", "Cache.*.has", "Cache.*.remember", "Cache.*.rememberForever", "Cache.*.flexible"], names: {kind: cache}}
  - {call: ["Cache.*.put", "Cache.*.forever", "Cache.*.forget", "Cache.*.decrement"], names: {kind: cache, access: write}}
