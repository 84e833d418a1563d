name: ASP.NET Core
ambient: true
rows:
  - call: ["*.CreatedAtRoute", "*.AcceptedAtRoute", "*.RedirectToRoute", "*.RedirectToRoutePermanent", "*.Url.RouteUrl",
      "*.Url.Link", "*.IUrlHelper.RouteUrl", "*.IUrlHelper.Link"]
    names: {kind: route-name, keyword: [routeName], shape: known-name}
  # The name follows the request's context, if that is given.
  - call: [GetPathByName, GetUriByName, GetPathByRouteValues, GetUriByRouteValues]
    guess: true
    names: {kind: route-name, rest: true, keyword: [endpointName, routeName], shape: known-name}
