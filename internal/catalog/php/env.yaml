name: getenv, $_ENV, $_SERVER, parse_ini_file
ambient: true
rows:
  - {call: [getenv], names: {kind: env}}
  - {index: [$_ENV], names: {kind: env}}
  - {call: [parse_ini_file, yaml_parse_file], returns: config}
