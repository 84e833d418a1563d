name: Django's cache, Flask-Caching and memcached
imports: [django.core.cache, flask_caching, pymemcache, memcache, pylibmc]
rows:
  - {call: ["*.get", "*.aget", "*.get_many", "*.has_key", "*.has", "*.get_or_set"], names: {kind: cache, keyword: [key]}}
  - call: ["*.set", "*.aset", "*.add", "*.set_many", "*.delete", "*.delete_many", "*.incr", "*.decr", "*.touch"]
    names: {kind: cache, access: write, keyword: [key]}
