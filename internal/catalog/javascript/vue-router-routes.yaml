name: Vue Router
covers: [routes]
