name: Django
imports: [django.db]
rows:
  - {call: ["*.cursor.execute", "*.cursor.executemany", "models.*.RawSQL"], sql: {keyword: [sql]}}
