name: Nuxt
covers: [routes]
