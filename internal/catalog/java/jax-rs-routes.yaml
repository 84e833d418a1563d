name: JAX-RS
imports: [jakarta.ws.rs, javax.ws.rs, org.eclipse.microprofile.rest.client.inject]
rows:
  - {call: [GET, POST, PUT, PATCH, DELETE, HEAD, OPTIONS], route: {does: action, method: callee}}
  - {call: [Path], route: {does: action, path: {keyword: [value]}}}
  - {call: [RegisterRestClient], route: {does: client}}
  - {call: [ApplicationPath], route: {does: configure}}
  - {call: [addServlet, setUrlPattern], guess: true, route: {does: configure}}
  - {call: ["client.Client*.*.target"], names: {kind: request, method: chain}}
