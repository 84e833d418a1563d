name: ws and Socket.IO
imports: [ws, socket.io-client]
rows:
  - {call: [., io, WebSocket, connect], names: {kind: request, method: GET}}
