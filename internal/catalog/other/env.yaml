name: Env reads
ambient: true
rows:
  - call: [getenv, Getenv, secure_getenv, "*.getenv", sys.env, sys.env.get, sys.env.getOrElse, "*.envOrElse", "*.envOrNone", System.get_env,
      System.fetch_env, "System.fetch_env!", getEnv, lookupEnv, Environment.get, "*.GetEnvironmentVariable", "*.fromEnvironment"]
    names: {kind: env, fallback: {position: 1, keyword: [defaultValue, unset]}}
  - {index: [ENV, $ENV, "*.processInfo.environment", Platform.environment], names: {kind: env}}
  - {member: [$env, System.env], names: {kind: env}}
