name: gorilla/websocket
imports: [github.com/gorilla/websocket]
rows:
  - {call: ["*Dialer.Dial"], names: {kind: request, method: GET}}
  - {call: ["*Dialer.DialContext"], names: {kind: request, method: GET, position: 1}}
