name: Go standard library
imports: [fmt, strings, strconv, path, os, io.ioutil, encoding.json, net.url, slices]
rows:
  - {call: [Sprintf], returns: printf}
  - {call: [Sprint], returns: concat}
  - {call: [TrimSpace, Trim, TrimRight, TrimLeft, TrimSuffix, TrimPrefix, Clean, filepath.Clean, Parse, ParseRequestURI], returns: same}
  - {call: [URL], returns: address}
  - {call: [ToUpper], returns: upper}
  - {call: [ToLower], returns: lower}
  - {call: [Repeat], returns: repeated}
  - {call: [Itoa, Atoi, FormatInt, FormatUint, FormatFloat, FormatBool, ParseInt, ParseUint, ParseFloat, ParseBool], returns: number}
  - {call: [filepath.Join, JoinPath], returns: path}
  - {call: [JoinPath], on: text, returns: path}
  - {call: [Unmarshal, NewDecoder.Decode, Decoder.Decode], returns: data, fills: {rest: true}}
  - {call: [Marshal, MarshalIndent, NewEncoder.Encode, Encoder.Encode], names: {kind: key, access: write}}
  - {call: [Open, ReadFile, ReadDir, Stat], names: {kind: file}}
  - {call: [Create, WriteFile, Remove, RemoveAll, Mkdir, MkdirAll], names: {kind: file, access: write}}
  - {call: [OpenFile], names: {kind: file, mode: {position: 1}}}
  - {call: [Rename, Lstat, filepath.Walk, filepath.WalkDir, filepath.Glob], names: {kind: file}}
  - {call: [Rename], names: {kind: file, access: write, position: 1}}
