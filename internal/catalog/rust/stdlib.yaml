name: Rust standard library
imports: [std, tokio, async_std]
ambient: true
rows:
  - {call: [Some, Ok, String.from, "*.Arc.new", "*.Box.new", "*.Path.new", "*.PathBuf.from"], returns: same}
  - {call: [unwrap, expect, ok, clone, as_ref, as_deref, context, with_context, map_err, ok_or, ok_or_else], guess: true, returns: same, from: {receiver: true}}
  - {call: [unwrap_or, unwrap_or_else], guess: true, returns: either}
  - {call: [concat], returns: concat}
  - {call: [len, as_i64, as_u64, as_f64], guess: true, returns: number}
  - {call: ["*.fs.read_to_string", "*.fs.read", "*.fs.read_dir", "*.File.open"], names: {kind: file}}
  - {call: ["*.fs.write", "*.fs.create_dir_all", "*.fs.remove_file", "*.File.create"], names: {kind: file, access: write}}
  - {call: ["*.OpenOptions.*.write.*.open", "*.OpenOptions.*.append.*.open", "*.fs.create_dir", "*.fs.remove_dir_all"], names: {kind: file, access: write}}
  - {call: ["*.OpenOptions.*.open", "*.fs.metadata", "*.fs.copy", "*.fs.rename"], names: {kind: file}}
  - {call: ["*.fs.copy", "*.fs.rename"], names: {kind: file, access: write, position: 1}}
  - {call: [Vec.new], returns: list}
  - {call: [concat], on: list, returns: joined}
