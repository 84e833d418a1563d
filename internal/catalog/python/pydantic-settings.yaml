name: pydantic-settings
covers: [env]
