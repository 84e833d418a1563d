name: net/http
imports: [net/http]
rows:
  - call: [Get, Post, PostForm, Head, "*Client.Get", "*Client.Post", "*Client.PostForm", "*Client.Head"]
    names: {kind: request, method: callee}
  - {call: [NewRequest, httptest.NewRequest], names: {kind: request, position: 1, method_from: {}}}
  - {call: [NewRequestWithContext], names: {kind: request, position: 2, method_from: {position: 1}}}
  - {call: [Redirect], names: {kind: request, position: 2, method: GET, link: true}}
  - {call: [Request.FormValue, Request.PostFormValue], returns: request, names: {kind: key}}
  - {call: [Request.URL.Query, Request.PathValue, Request.Header.Get], returns: request}
  - {value: [Request.Form, Request.PostForm, Request.Body], returns: request}
