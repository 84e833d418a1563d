name: curl, wget and file commands
ambient: true
rows:
  - {call: [curl, wget], names: {kind: request, rest: true, method: flags, shape: based}}
  - {call: [cat, tail, head, source], names: {kind: file, rest: true, shape: system}}
  - {call: [tee, touch, mkdir], names: {kind: file, access: write, rest: true, shape: system}}
  - {call: ["*"], names: {kind: file, access: write, position: -1, keyword: [">", ">>"], shape: system}}
  - {call: ["*"], names: {kind: file, position: -1, keyword: ["<"], shape: system}}
  - {call: [cp, mv], names: {kind: file, position: 1, from_end: true, shape: system}}
  - {call: [cp, mv], names: {kind: file, access: write, from_end: true, shape: system}}
  - {call: [gzip, gunzip, jq, wc, sort], names: {kind: file, from_end: true, shape: system}}
