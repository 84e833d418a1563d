name: flagd, OpenFeature's manifest, GO Feature Flag, Flipt, LaunchDarkly's and Unleash's files
declares:
  - kind: flag
    files: ["**/*flagd*.{json,yaml,yml}", "**/flagd/*.{json,yaml,yml}", "**/{flags,*.flags}.{json,yaml,yml}", "**/{features,*.features}.{yaml,yml}"]
    keys: flags
  - {kind: flag, files: ["**/*.goff.{json,yaml,yml,toml}"], keys: "."}
  - {kind: flag, files: ["**/*{flags,launchdarkly}*.{json,yaml,yml}"], keys: flagValues}
  - {kind: flag, files: ["**/*unleash*.json"], keys: features}
