name: Tornado
covers: [routes]
