name: Laravel Folio
# Each page may give itself any name.
provides:
  - {kind: route-name, packages: [laravel/folio], declares: ["{}"]}
