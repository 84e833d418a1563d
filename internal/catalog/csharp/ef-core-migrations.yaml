name: EF Core
covers: [migrations]
