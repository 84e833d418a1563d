name: Alembic
covers: [migrations]
