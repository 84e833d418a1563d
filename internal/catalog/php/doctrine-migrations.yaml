name: Doctrine
covers: [migrations]
