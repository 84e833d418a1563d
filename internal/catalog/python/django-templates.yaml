name: Django
imports: [django]
rows:
  - {call: [shortcuts.render], names: {kind: template, position: 1, keyword: [template_name]}}
  - {call: [template.response.TemplateResponse], names: {kind: template, position: 1, keyword: [template]}}
  - call: [template.loader.render_to_string, template.loader.get_template]
    names: {kind: template, keyword: [template_name]}
declares:
  - {kind: template, files: ["**/templates/**", "**/jinja2/**"], not_beside: Chart.yaml}
provides:
  - kind: template
    declares: ["admin/{}", "admin_doc/{}", "django/{}", "gis/{}", "postgres/{}", "auth/widgets/{}", "sitemap{}.xml"]
    uses: ["400.html", "403.html", "403_csrf.html", "404.html", "500.html", "registration/{}", "flatpages/{}"]
