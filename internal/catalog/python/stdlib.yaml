name: Python standard library
imports: [os, io, codecs, gzip, pathlib, shutil, textwrap, inspect, json, simplejson, ujson, orjson, urllib, sqlite3, shelve, typing, posixpath,
  functools]
rows:
  - {call: [partial], returns: bound}
  - {call: [path.join, join, Path, PurePath, PosixPath], returns: path}
  - {call: [joinpath], on: text, returns: path}
  - {call: [path.abspath, path.normpath, path.realpath, path.expanduser, fspath, dedent, cleandoc], returns: same}
  - {call: [resolve, absolute, expanduser], on: text, returns: same, from: {receiver: true}}
  - {call: [cast], returns: same, from: {position: 1}}
  - {call: [parse.urljoin], returns: url, from: {position: 1}}
  - {call: [loads, load], returns: data}
  - {call: [dumps, dump], names: {kind: key, access: write}}
  - {call: [open], names: {kind: file, keyword: [filename, file], mode: {position: 1, keyword: [mode]}}}
  - {call: [connect, listdir, scandir, walk, path.exists, path.isfile, path.isdir, copy, copyfile, move], names: {kind: file}}
  - {call: [remove, unlink, makedirs, mkdir, rmtree], names: {kind: file, access: write}}
  - {call: [copy, copyfile, move, rename], names: {kind: file, access: write, position: 1}}
  - {call: [read_text, read_bytes, iterdir, glob, exists], on: text, names: {kind: file, receiver: true}}
  - {call: [write_text, write_bytes, mkdir, touch, unlink], on: text, names: {kind: file, access: write, receiver: true}}
  - {call: [open], on: text, names: {kind: file, receiver: true, mode: {keyword: [mode]}}}
  - {call: [request.urlopen, request.urlretrieve], names: {kind: request, method: GET, keyword: [url], shape: based}}
  - {call: [request.Request], names: {kind: request, keyword: [url], method_from: {position: -1, keyword: [method]}}}
