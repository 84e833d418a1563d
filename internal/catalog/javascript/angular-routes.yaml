name: Angular
covers: [routes]
