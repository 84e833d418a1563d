name: YAML
ambient: true
rows:
  - {call: [YAML.load_file, YAML.safe_load_file, YAML.load, YAML.safe_load], returns: config}
