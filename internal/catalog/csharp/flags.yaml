name: OpenFeature, LaunchDarkly, Unleash and FeatureManagement
ambient: true
rows:
  - call: ["*.*FeatureClient.Get*ValueAsync", "*.*FeatureClient.Get*DetailsAsync", "*.Api.Instance.GetClient.Get*Async", "*.*LdClient.*Variation",
      "*.*Unleash.IsEnabled", "*.*FeatureManager*.IsEnabledAsync"]
    names: {kind: flag}
  - {call: ["*.FeatureGate"], names: {kind: flag, rest: true}}
declares:
  - {kind: flag, files: ["**/appsettings*.json"], keys: FeatureManagement}
  - {kind: flag, files: ["**/appsettings*.json"], keys: feature_management.feature_flags}
