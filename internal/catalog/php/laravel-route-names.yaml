name: Laravel
imports: [Illuminate]
ambient: true
rows:
  - call: [route, to_route, redirect.route, redirect.signedRoute, url.route, url.signedRoute, "*.Redirect.route",
      "*.Redirect.signedRoute", "*.URL.route", "*.URL.signedRoute", "*.URL.temporarySignedRoute", "*.Redirector.route",
      "*.UrlGenerator.route", "*.Uri.route", link_to_route]
    names: &name {kind: route-name, keyword: [name]}
  - {call: [assertRedirectToRoute, redirectRoute, fromRoute], guess: true, names: *name}
