name: Astro
covers: [routes]
