name: Laravel
covers: [migrations]
