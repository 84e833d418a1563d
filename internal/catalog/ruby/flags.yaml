name: Flipper, OpenFeature and Unleash
ambient: true
rows:
  - {call: ["Flipper.enabled?", Flipper.feature, "UNLEASH.is_enabled?"], names: {kind: flag}}
  - {index: [Flipper], names: {kind: flag}}
  - {call: ["Flipper.enable", "Flipper.enable_*", "Flipper.disable", "Flipper.disable_*"], names: {kind: flag, access: write}}
  - {call: [Flipper.add], names: {kind: flag, access: declare}}
  - {call: ["fetch_*_value", "fetch_*_details"], guess: true, names: {kind: flag, position: -1, keyword: [flag_key]}}
