name: Node.js
imports: [fs, fs-extra, path, util, dedent]
rows:
  - {call: [join, resolve, posix.join], returns: path}
  - {call: [format], returns: printf}
  - {call: [., normalize], returns: same}
  - call: ["*.readFile", readFileSync, createReadStream, "*.readdir", readdirSync, existsSync, "*.stat", statSync, readJson, readJsonSync]
    names: {kind: file}
  - call: ["*.writeFile", writeFileSync, "*.appendFile", appendFileSync, createWriteStream, "*.mkdir", mkdirSync, "*.unlink", unlinkSync, "*.rm",
      rmSync, writeJson, writeJsonSync, outputFile]
    names: {kind: file, access: write}
  - {call: ["*.open", openSync], names: {kind: file, mode: {position: 1}}}
