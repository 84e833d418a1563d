name: Laravel
imports: [Illuminate]
ambient: true
rows:
  - call: [request.input, request.get, request.query, request.post, request.has, request.filled, request.string, request.boolean, request.integer, request.file]
    guess: true
    returns: request
    names: {kind: key}
  - {call: [request], returns: request, names: {kind: key}}
  - {call: [request.all, request.only, request.validate, request.validated, request.json], guess: true, returns: request}
  - {call: [response.json], names: {kind: key, access: write}}
  - call: [url, secure_url, redirect, redirect.to, redirect.intended, "*.Redirect.to", "*.URL.to"]
    names: {kind: request, link: true, rooted: true}
  - {call: [url, secure_url, base_path, storage_path, public_path], returns: based}
  - {call: ["*.Cache.get", "*.Cache.has", "*.Cache.remember", "*.Cache.rememberForever", "*.Cache.pull", cache, cache.get, cache.remember], names: {kind: cache}}
  - call: ["*.Cache.put", "*.Cache.add", "*.Cache.forever", "*.Cache.forget", "*.Cache.increment", "*.Cache.lock", cache.put, cache.forget]
    names: {kind: cache, access: write}
  - {call: [onQueue], guess: true, names: {kind: queue, access: write}}
