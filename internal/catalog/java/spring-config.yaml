name: Spring
imports: [org.springframework.core.env, org.springframework.beans.factory.annotation]
covers: [config]
rows:
  - call: ["*Environment.getProperty", "*Environment.getRequiredProperty", "*Environment.containsProperty", PropertyResolver.getProperty]
    names: {kind: config, fallback: {position: 1}}
    setting: {upper_is_env: true}
  - {call: [Value], returns: config}
