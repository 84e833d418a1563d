name: Remix
covers: [routes]
