name: Symfony and Twig
imports: [Symfony, Twig, Slim\Views]
templates: {folders: [templates, views]}
rows:
  - call: ["*.AbstractController.render", "*.AbstractController.renderView", "*.AbstractController.renderForm",
      "*.AbstractController.renderBlock", "*.AbstractController.stream", Environment.render, Environment.display,
      Environment.load, "*.Attribute.Template", "*.TemplatedEmail.*.htmlTemplate", "*.TemplatedEmail.*.textTemplate"]
    names: {kind: template, keyword: [view, name, template]}
  - {call: [Twig.render], names: {kind: template, position: 1}}
  - {call: ["*.TranslatableMessage"], names: {kind: message, keyword: [message]}}
provides:
  - {kind: template, uses: ["bundles/{}", "components/{}.twig"], declares: ["{}_layout.html.twig"]}
