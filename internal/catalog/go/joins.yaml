name: Go standard library
ambient: true
imports: [strings]
rows:
  - {call: [Join], returns: joined}
  - {call: [Replace, ReplaceAll], returns: replaced}
  - {call: [len, cap, int, int32, int64, uint, uint32, uint64, float64], returns: number}
  - {call: [append], returns: appended}
