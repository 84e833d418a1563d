name: System
imports: [java.lang]
ambient: true
rows:
  - {call: [System.getenv, System.getenv.get, System.getenv.getOrDefault], names: {kind: env, fallback: {position: 1}}}
  - {index: [System.getenv], names: {kind: env}}
  - {call: [System.getProperty], names: {kind: config, fallback: {position: 1}}}
