name: fmt
imports: [fmt]
rows:
  - {call: [Sprintf], returns: printf}
  - {call: [Sprint], returns: concat}
