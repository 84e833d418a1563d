name: Angular
imports: ["@angular/core"]
rows:
  - {call: [inject], returns: instance}
