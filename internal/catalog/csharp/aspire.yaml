name: Aspire
packages: [Aspire]
rows:
  - {call: [AddProject, AddContainer, AddNpmApp, AddDockerfile], guess: true, setting: {deploys: true}}
