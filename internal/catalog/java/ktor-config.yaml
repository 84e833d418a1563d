name: Ktor
rows:
  - {call: ["*config.property", "*config.propertyOrNull"], guess: true, names: {kind: config}}
