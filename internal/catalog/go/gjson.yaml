name: gjson
imports: [github.com/tidwall/gjson]
rows:
  - {call: [Get, GetBytes], returns: data, names: {kind: key, position: 1, separator: .}}
  - {call: [Parse, ParseBytes], returns: data}
