name: Sequel
covers: [migrations]
