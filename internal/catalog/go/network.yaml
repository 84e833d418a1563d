name: Go standard library
imports: [net, crypto/tls]
rows:
  - {call: [Dial, DialTimeout], names: {kind: request, host: true, position: 1}}
  - {call: [smtp.SendMail, smtp.Dial], names: {kind: request, host: true}}
