name: Python standard library
imports: [builtins]
ambient: true
rows:
  - {call: [str, list, tuple, sorted, set, frozenset, reversed], returns: same}
  - {call: [int, float, len, bool, round, abs, sum], returns: number}
  - {call: [range], returns: numbers}
  - {call: [format], on: text, returns: braces, from: {receiver: true}}
  - {call: [open], names: {kind: file, keyword: [file], mode: {position: 1, keyword: [mode]}}}
