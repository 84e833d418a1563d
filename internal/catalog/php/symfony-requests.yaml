name: Symfony
imports: [Symfony\Component\HttpFoundation, Symfony\Contracts\Cache, Symfony\Component\Cache, Psr\Cache, Psr\SimpleCache, Psr\Http\Message]
rows:
  - {value: [Request.query, Request.request], returns: request}
  - {call: [Request.toArray, Request.getPayload, ServerRequestInterface.getParsedBody, ServerRequestInterface.getQueryParams], returns: request}
  - {call: [Request.get], returns: request, names: {kind: key}}
  - {call: [JsonResponse], names: {kind: key, access: write}}
  - {call: [RedirectResponse], names: {kind: request, method: GET, link: true}}
  - {call: ["*Cache*Interface.get", "*Cache*Interface.getItem", "*Cache*Interface.has", "Adapter.*Adapter.get", "Adapter.*Adapter.getItem"], names: {kind: cache}}
  - {call: ["*Cache*Interface.set", "*Cache*Interface.delete", "*Cache*Interface.deleteItem", "Adapter.*Adapter.delete"], names: {kind: cache, access: write}}
