name: OpenFeature
imports: [open_feature]
rows:
  - {call: ["*.get_*_value", "*.get_*_details"], names: {kind: flag}}
