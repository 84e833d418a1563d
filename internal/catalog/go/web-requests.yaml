name: gin, echo, fiber, chi and gorilla
imports: [github.com/gin-gonic/gin, github.com/labstack/echo, github.com/gofiber/fiber, github.com/go-chi/chi, github.com/gorilla/mux]
rows:
  - call: [Context.Query, Context.DefaultQuery, Context.GetQuery, Context.PostForm, Context.DefaultPostForm, Context.QueryParam,
      Context.FormValue, Ctx.Query, Ctx.FormValue]
    returns: request
    names: {kind: key}
  - {call: [Context.Param, Context.GetHeader, Ctx.Params, Ctx.Get, URLParam, Vars], returns: request}
  - {call: [Context.Bind, Context.BindJSON, Context.ShouldBind, Context.ShouldBindJSON, Ctx.BodyParser], returns: request, fills: {}}
  - {call: [Context.JSON, Context.AbortWithStatusJSON], names: {kind: key, access: write, position: 1}}
  - {call: [Context.Redirect], names: {kind: request, position: 1, method: GET, link: true}}
  - {call: [Ctx.Redirect], names: {kind: request, method: GET, link: true}}
