name: OpenFeature, LaunchDarkly, Unleash and Waffle
imports: [openfeature, ldclient, UnleashClient, waffle]
rows:
  - call: ["*.get_*_value", "*.get_*_details", "*.variation", "*.variation_detail", "*.is_enabled", "*.get_variant", switch_is_active, sample_is_active]
    names: {kind: flag, keyword: [flag_key, key, feature_name]}
  - {call: [flag_is_active], names: {kind: flag, position: 1, keyword: [flag_name]}}
  - {call: ["*.waffle_flag", "*.waffle_switch"], names: {kind: flag}}
  - {call: ["*client.get_boolean_value", "*unleash*.is_enabled"], guess: true, names: {kind: flag}}
