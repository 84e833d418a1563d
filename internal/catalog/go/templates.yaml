name: html/template, Gin, Echo and Fiber
imports: [html/template, text/template, github.com/gin-gonic/gin, github.com/labstack/echo, github.com/gofiber/fiber]
templates: {folders: [templates, views, tmpl], by_base_name: true}
rows:
  - {call: ["*.ExecuteTemplate", Context.HTML, Context.Render], names: {kind: template, position: 1}}
  - {call: [Ctx.Render], names: {kind: template}}
  - {call: ["*.ParseFiles", "*.LoadHTMLFiles"], names: {kind: template, rest: true}}
  - {call: ["*.ParseFS"], names: {kind: template, position: 1, rest: true}}
