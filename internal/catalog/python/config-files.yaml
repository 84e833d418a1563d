name: PyYAML, tomllib, configparser, Dynaconf, OmegaConf
imports: [yaml, ruamel.yaml, tomllib, tomli, toml, tomlkit, configparser, dynaconf, omegaconf]
rows:
  - {call: [safe_load, full_load, load, loads, YAML.load, OmegaConf.load], returns: config}
  - {index: ["*ConfigParser", Dynaconf], names: {kind: config}}
  - {member: [Dynaconf], names: {kind: config}}
  - {call: [Dynaconf.get], names: {kind: config, fallback: {position: 1}}}
  - call: ["*ConfigParser.get", "*ConfigParser.getint", "*ConfigParser.getboolean", "*ConfigParser.getfloat"]
    names: {kind: config, position: 1, fallback: {position: -1, keyword: [fallback]}}
    setting: {section: {}}
  - {member: ["*"], on: config, setting: {member: config}}
