name: Razor
covers: [templates]
templates: {folders: [Views, Pages]}
provides:
  - {kind: template, uses: [Shared/_LoginPartial, Shared/_ValidationScriptsPartial]}
