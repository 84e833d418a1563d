name: Usual names in any other language
ambient: true
rows:
  - {call: ["*.get", "*.post", "*.put", "*.patch", "*.delete", "*.get!", "*.post!", "*.GET", "*.POST"], names: {kind: request, method: callee, shape: url}}
  - call: ["*.*equest*", "*.*etch*", "*.*ownload*", "*.curl*", "*.URL", "*.Uri.parse", "*.uri", "*.url", "*.fromURL", "*.Http"]
    names: {kind: request, rest: true, keyword: [string, url], shape: url}
  - {call: ["*.*rite*", "*.save*"], names: {kind: file, access: write, shape: system}}
  - {call: ["*.fopen", "*.open"], names: {kind: file, mode: {position: 1}}}
  - call: ["*.read.csv", "*.read_csv", "*.read.table", "*.readRDS", "*.read_excel", "*.fread", "*.fromFile", "*.File.read", "*.File.read!", "*.File.stream!",
      "*.readFile", "*.read_file", "*.slurp", "*.ifstream", "*.sqlite3_open", "*.io.lines"]
    names: {kind: file}
  - {call: ["*.File.write", "*.File.write!", "*.writeFile", "*.write_file", "*.spit", "*.ofstream"], names: {kind: file, access: write}}
  - {call: ["*.write.csv", "*.write_csv", "*.saveRDS"], names: {kind: file, access: write, position: 1, keyword: [file]}}
  - {call: ["*"], names: {kind: file, rest: true, shape: system}}
