name: Laravel
ambient: true
suffixes: [.php]
rows:
  - {call: [url, secure_url], names: {kind: request, link: true, rooted: true}}
  - {call: [route, link_to_route, URL.route, URL.signedRoute], names: {kind: route-name}}
