name: jQuery
ambient: true
imports: [jquery]
rows:
  - {call: [get, post, getJSON, $.get, $.post, $.getJSON, jQuery.get, jQuery.post, jQuery.getJSON], names: {kind: request, method: callee, shape: path}}
  - {call: [ajax, $.ajax, jQuery.ajax], names: {kind: request, method: GET, entry: [url], method_from: {entry: [method, type]}}}
  - {call: [ajax, $.ajax, jQuery.ajax], names: {kind: request, method: GET, shape: path, method_from: {position: 1, entry: [method, type]}}}
