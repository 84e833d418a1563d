name: jOOQ
covers: [models]
