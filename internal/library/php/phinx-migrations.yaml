name: Phinx
covers: [migrations]
