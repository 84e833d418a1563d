name: Properties
imports: [java.util]
rows:
  - {call: [Properties.getProperty], names: {kind: config, fallback: {position: 1}}}
