name: Pennant and OpenFeature
imports: [Laravel\Pennant, OpenFeature]
rows:
  - {call: [Feature.define], names: {kind: flag, access: declare}}
  - call: ["Feature.*.active", "Feature.*.inactive", "Feature.*.value", "Feature.*.values", "Feature.*.when", "Feature.*.unless", "Feature.*.*AreActive",
      "Feature.*.*AreInactive", "*.*Client.get*Value", "*.*Client.get*Details"]
    names: {kind: flag}
  - {call: ["Feature.*.activate*", "Feature.*.deactivate*"], names: {kind: flag, access: write}}
  - {call: ["*.EnsureFeaturesAreActive.using"], names: {kind: flag, rest: true}}
