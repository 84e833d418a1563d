name: ASP.NET
ambient: true
rows:
  - {value: [Request.Query, Request.Form, Request.Headers], guess: true, returns: request}
  - {call: [FromQuery, FromBody, FromForm, FromRoute, FromHeader], returns: request}
  - {call: ["*.Redirect", "*.LocalRedirect", "*.RedirectPermanent", "*.NavigationManager.NavigateTo"], names: {kind: request, method: GET, link: true}}
  - {call: ["*.I*Cache.Get", "*.I*Cache.GetAsync", "*.I*Cache.GetString*", "*.I*Cache.TryGetValue", "*.I*Cache.GetOrCreate*"], names: {kind: cache}}
  - {call: ["*.I*Cache.Set*", "*.I*Cache.Remove*"], names: {kind: cache, access: write}}
