name: OpenFeature, LaunchDarkly, Unleash and GO Feature Flag
imports: [github.com/open-feature/go-sdk, github.com/launchdarkly/go-server-sdk, github.com/Unleash, github.com/thomaspoignant/go-feature-flag]
rows:
  - call: ["*.BooleanValue*", "*.StringValue*", "*.IntValue*", "*.FloatValue*", "*.ObjectValue*", "*.*Client.Boolean", "*.*Client.String", "*.*Client.Int",
      "*.*Client.Float", "*.*VariationCtx"]
    names: {kind: flag, position: 1}
  - {call: ["*.*Variation", "*.*VariationDetail*", "*.IsEnabled", "*.GetVariant"], names: {kind: flag}}
