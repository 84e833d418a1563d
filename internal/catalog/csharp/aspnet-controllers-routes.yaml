name: ASP.NET Core
imports: [Microsoft.AspNetCore.Mvc, System.Web.Http, System.Web.Mvc]
ambient: true
rows:
  - call: [HttpGet, HttpPost, HttpPut, HttpPatch, HttpDelete, HttpHead, HttpOptions]
    route: {does: action, path: &template {keyword: [template]}, method: callee,
      name: &name {position: -1, keyword: [Name]}}
  - {call: [Route, RoutePrefix], route: {does: action, path: *template, name: *name}}
  - {call: [AcceptVerbs], route: {does: action, path: {position: -1, keyword: [Route]}, method_from: {rest: true}}}
  - {call: [ApiController], route: {does: action}}
  - {call: [MapControllerRoute, MapAreaControllerRoute, MapDefaultControllerRoute, MapRoute], guess: true,
      route: {does: configure}}
