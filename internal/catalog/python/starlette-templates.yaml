name: FastAPI and Starlette
imports: [fastapi.templating, starlette.templating]
templates: {folders: [templates]}
rows:
  # The name follows the request, if that is given.
  - {call: [Jinja2Templates.TemplateResponse], names: {kind: template, rest: true, keyword: [name]}}
