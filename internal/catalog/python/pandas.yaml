name: pandas, Polars and NumPy
imports: [pandas, polars, numpy]
rows:
  - {call: ["read_csv", "read_parquet", "read_json", "read_excel", "read_pickle", "read_feather", "read_table", "read_xml", "read_hdf",
      "scan_csv", "scan_parquet", load, loadtxt], names: {kind: file, keyword: [filepath_or_buffer, path, source]}}
  - {call: [read_csv, read_json, read_parquet], names: {kind: request, method: GET, shape: url}}
  - {call: [save, savetxt], names: {kind: file, access: write}}
  - {call: [to_csv, to_parquet, to_excel, to_pickle, write_csv, write_parquet], guess: true, names: {kind: file, access: write}}
