name: Django
imports: [django.conf]
rows:
  - {member: [settings], names: {kind: config}}
