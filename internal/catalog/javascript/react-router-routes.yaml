name: React Router
covers: [routes]
