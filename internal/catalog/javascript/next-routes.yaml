name: Next.js
covers: [routes]
