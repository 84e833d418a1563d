name: Flask, Django and FastAPI
imports: [flask, quart, django, rest_framework, fastapi, starlette]
rows:
  - value: [request.args, request.form, request.values, request.json, request.data, request.headers, request.cookies, request.files]
    returns: request
  - value: [request.args, request.form, request.values, request.json, request.data, request.headers, request.cookies, request.query_params,
      request.path_params, request.body, request.meta, request.files, request.post, request.get]
    guess: true
    returns: request
  - {call: [request.get_json, request.json, request.form, request.body], guess: true, returns: request}
  - {call: [Query, Form, Body, Header, Cookie], returns: request}
  - {call: [jsonify, "*.JsonResponse", "*.JSONResponse", "*.Response"], names: {kind: key, access: write, keyword: [content, data]}}
  - call: [redirect, "*.redirect", "*.HttpResponseRedirect", "*.HttpResponsePermanentRedirect", "*.RedirectResponse"]
    names: {kind: request, method: GET, link: true, keyword: [url, location]}
