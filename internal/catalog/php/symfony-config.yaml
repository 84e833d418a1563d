name: Symfony
imports: [Symfony.Component.Yaml, Symfony.Component.DependencyInjection, Symfony.Bundle.FrameworkBundle.Controller]
rows:
  - {call: [Yaml.parseFile], returns: config}
  - {call: ["*.getParameter", "*ParameterBag.ParameterBagInterface.get"], names: {kind: config, prefix: parameters.}}
