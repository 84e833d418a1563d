name: Django
covers: [migrations]
