name: System
imports: [java.lang]
ambient: true
rows:
  - {call: [System.getenv, System.getenv.get, System.getenv.getOrDefault], names: {kind: env, fallback: {position: 1}}}
  - {call: [System.getenv.containsKey], names: {kind: env, optional: true}}
  - {index: [System.getenv], names: {kind: env}}
  - {call: [System.getProperty], names: {kind: config, fallback: {position: 1}}}
  - {call: [Integer.getInteger, Long.getLong, Boolean.getBoolean], names: {kind: config, optional: true}}
