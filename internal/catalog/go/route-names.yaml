name: gorilla/mux, Echo and Fiber
imports: [github.com/gorilla/mux, github.com/labstack/echo, github.com/gofiber/fiber]
rows:
  - call: [Router.Get, Router.GetRoute, "NewRouter.*.Get", "*.GetRoute", "*.Reverse", "*.GetRouteURL",
      "*.RedirectToRoute", "*.Redirect.Route"]
    names: {kind: route-name}
