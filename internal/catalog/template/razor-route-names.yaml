name: Razor
ambient: true
suffixes: [.cshtml]
rows:
  - {call: [Url.RouteUrl, Url.Link, Html.BeginRouteForm], names: {kind: route-name, shape: name}}
  - {call: [Html.RouteLink], names: {kind: route-name, position: 1, shape: name}}
