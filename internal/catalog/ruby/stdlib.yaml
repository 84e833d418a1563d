name: Ruby standard library
ambient: true
rows:
  - {call: [format, sprintf], returns: printf}
  - {call: [URI, URI.parse, String, Array], returns: same}
  - {call: [URI.HTTP.build, URI.HTTPS.build], returns: address}
  - {call: [URI.join], returns: url, from: {position: 1}}
  - {call: [Integer, Float], returns: number}
  - {call: [to_i, to_f, size, length, count], guess: true, returns: number}
  - {call: [File.join, Pathname, Rails.root.join], returns: path}
  - {call: [JSON.parse, JSON.load, Oj.load], returns: data}
  - {call: [JSON.generate, JSON.dump], names: {kind: key, access: write}}
  - {call: [to_json], on: map, names: {kind: key, access: write, receiver: true}}
  - call: [File.read, File.readlines, File.foreach, File.binread, "File.exist?", IO.read, IO.readlines, CSV.read, CSV.foreach, YAML.load_file,
      YAML.safe_load_file, Dir.glob]
    names: {kind: file}
  - {call: [File.write, File.binwrite, File.delete, IO.write, FileUtils.mkdir_p, FileUtils.rm, FileUtils.rm_rf, FileUtils.touch], names: {kind: file, access: write}}
  - {call: [File.open, File, CSV.open], names: {kind: file, mode: {position: 1}}}
  - call: [Net.HTTP.get, Net.HTTP.get_response, Net.HTTP.post, Net.HTTP.post_form, Net.HTTP.Get, Net.HTTP.Post, Net.HTTP.Put, Net.HTTP.Patch, Net.HTTP.Delete]
    names: {kind: request, method: callee, shape: path}
  - {call: [URI.open], names: {kind: request, method: GET}}
  - {call: [File.expand_path], returns: same}
  - {call: [JSON.load_file], returns: data, names: {kind: file}}
  - {call: [JSON.pretty_generate], names: {kind: key, access: write}}
  - {call: [File.size, "File.file?", File.mtime, IO.foreach, CSV.table, Dir.entries, Dir.children, SQLite3.Database, SQLite3.Database.open], names: {kind: file}}
  - {call: [FileUtils.cp, FileUtils.mv, File.rename], names: {kind: file}}
  - {call: [FileUtils.cp, FileUtils.mv, File.rename], names: {kind: file, access: write, position: 1}}
  - {call: [read, readlines, "exist?"], on: text, names: {kind: file, receiver: true}}
  - {call: [write], on: text, names: {kind: file, access: write, receiver: true}}
  - {call: [read, open], on: text, names: {kind: request, method: GET, receiver: true, shape: url}}
  - {call: [Net.HTTP, Net.HTTP.start, Net.SMTP.start, Net.FTP.open], names: {kind: request, host: true}}
