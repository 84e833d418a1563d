name: Grape
covers: [routes]
