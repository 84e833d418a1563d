name: OpenFeature, LaunchDarkly and Unleash
imports: ["@openfeature", "@launchdarkly", launchdarkly-node-server-sdk, launchdarkly-js-client-sdk, unleash-client, unleash-proxy-client, "@unleash"]
rows:
  - call: ["*.get*Value", "*.get*Details", "*.useFlag", "*.useSuspenseFlag", "*.use*FlagValue", "*.use*FlagDetails", "*.variation", "*.variationDetail",
      "*.*Variation", "*.*VariationDetail", "*.isEnabled", "*.getVariant", "*.useVariant"]
    names: {kind: flag}
  - {call: ["*client.getBooleanValue", "*client.boolVariation", "ld*.variation", "*unleash*.isEnabled"], guess: true, names: {kind: flag}}
