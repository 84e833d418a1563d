name: SvelteKit
covers: [routes]
