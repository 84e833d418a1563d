name: Laravel Folio
ambient: true
packages: [laravel/folio]
# Each page may give itself any name.
provides:
  - {kind: route-name, declares: ["{}"]}
