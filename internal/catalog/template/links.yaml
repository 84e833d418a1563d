name: Rails
ambient: true
rows:
  - {call: [link_to], names: {kind: request, position: 1, method: GET, link: true, method_from: {position: -1, keyword: [method]}}}
  - {call: [button_to], names: {kind: request, position: 1, method: POST, link: true, method_from: {position: -1, keyword: [method]}}}
  - {call: [form_tag, form_with], names: {kind: request, keyword: [url], method: POST, link: true, method_from: {position: -1, keyword: [method]}}}
