name: Rails
ambient: true
rows:
  - {call: ["*.params"], returns: request}
  - {call: [require, permit, expect], on: data, names: {kind: key, rest: true}}
  - {call: ["*.redirect_to", "*.redirect", visit], names: {kind: request, method: GET, link: true}}
  - {call: ["*.link_to", "*.button_to"], names: {kind: request, position: 1, link: true}}
  - {call: ["*.render"], names: {kind: key, access: write, position: -1, keyword: [json]}}
  - {call: [Rails.cache.read, Rails.cache.fetch, "Rails.cache.exist?"], names: {kind: cache}}
  - {call: [Rails.cache.write, Rails.cache.delete, Rails.cache.increment, Rails.cache.decrement], names: {kind: cache, access: write}}
