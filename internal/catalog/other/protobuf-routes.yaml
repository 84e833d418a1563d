name: Protocol Buffers
covers: [routes]
