name: Django
imports: [django]
rows:
  - {call: [shortcuts.render], names: {kind: template, position: 1, keyword: [template_name]}}
  - {call: [template.response.TemplateResponse], names: {kind: template, position: 1, keyword: [template]}}
  - call: [template.loader.render_to_string, template.loader.get_template]
    names: {kind: template, keyword: [template_name]}
  - {call: [template.loader.select_template], names: {kind: template, keyword: [template_name_list]}}
  - {call: [template.response.SimpleTemplateResponse], names: {kind: template, keyword: [template]}}
  - {call: [template.Library.inclusion_tag], names: {kind: template, keyword: [filename]}}
  - {call: [as_view], guess: true, names: {kind: template, position: -1, keyword: [template_name]}}
declares:
  - {kind: template, files: ["**/templates/**", "**/jinja2/**"], not_beside: Chart.yaml}
provides:
  - kind: template
    packages: [django]
    declares: ["admin/base{}.html", "admin/change_form.html", "admin/change_list.html", admin/index.html,
      admin/login.html, admin/filter.html, admin/delete_confirmation.html, admin/object_history.html,
      admin/submit_line.html, "admin/edit_inline/{}", "admin/includes/{}", "admin/widgets/{}", "admin_doc/{}",
      "django/{}", "gis/{}", "postgres/{}", "auth/widgets/{}", "sitemap{}.xml"]
  - {kind: template, packages: [django-allauth], uses: ["account/{}", "socialaccount/{}", "mfa/{}"]}
  - kind: template
    uses: ["400.html", "403.html", "403_csrf.html", "404.html", "500.html", "registration/{}", "flatpages/{}",
      "rest_framework/{}", "admin/{}", "search/indexes/{}"]
