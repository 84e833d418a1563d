name: urfave/cli, Kingpin
imports: [github.com/urfave/cli, github.com/alecthomas/kingpin, gopkg.in/alecthomas/kingpin.v2]
rows:
  - {call: ["*Flag"], names: {kind: env, position: -1, keyword: [EnvVars, EnvVar], optional: true}}
  - {call: [EnvVars, EnvVar, "*.Envar"], names: {kind: env, rest: true, optional: true}}
