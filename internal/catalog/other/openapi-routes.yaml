name: OpenAPI
covers: [routes]
