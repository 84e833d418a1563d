name: OpenFeature, LaunchDarkly and Unleash
imports: [dev.openfeature.sdk, com.launchdarkly.sdk, io.getunleash]
rows:
  - call: ["*.*Client.get*Value", "*.*Client.get*Details", "*.*Variation", "*.*VariationDetail", "*.*Unleash.isEnabled", "*.*Unleash.getVariant"]
    names: {kind: flag}
