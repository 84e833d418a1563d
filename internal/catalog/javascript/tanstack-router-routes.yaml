name: TanStack Router
covers: [routes]
