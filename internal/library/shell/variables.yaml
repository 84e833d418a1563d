name: Variables
covers: [env]
