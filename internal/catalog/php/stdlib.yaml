name: PHP built-ins
ambient: true
rows:
  - {call: [sprintf], returns: printf}
  - {call: [implode, join], returns: joined}
  - {call: [trim, rtrim, ltrim, strval, array_values, array_unique, array_filter], returns: same}
  - {call: [strtoupper], returns: upper}
  - {call: [strtolower], returns: lower}
  - {call: [str_repeat], returns: repeated}
  - {call: [array_fill], returns: repeated, from: {position: 2}}
  - {call: [array_chunk], returns: chunks}
  - {call: [array_map], returns: mapped}
  - {call: [array_merge], returns: concat}
  - {call: [array_keys], returns: keys}
  - {call: [intval, floatval, count, time], returns: number}
  - {call: [json_decode], returns: data}
  - {call: [json_encode], names: {kind: key, access: write}}
  - {value: [$_GET, $_POST, $_REQUEST, $_COOKIE], returns: request}
  - {call: [file_get_contents, file, readfile, file_exists, simplexml_load_file, parse_ini_file, scandir], names: {kind: file}}
  - {call: [file_put_contents, unlink, mkdir], names: {kind: file, access: write}}
  - {call: [fopen], names: {kind: file, mode: {position: 1}}}
  - {call: [file_get_contents, fopen], names: {kind: request, method: GET, shape: url}}
  - {call: [curl_init], names: {kind: request}}
  - {call: [curl_setopt], names: {kind: request, position: 2, after: CURLOPT_URL}}
  - {member: ["*"], on: data, names: {kind: key}}
  - {call: [filter_input], returns: request, names: {kind: key, position: 1}}
  - {call: [vsprintf], returns: printf}
  - {call: [realpath], returns: same}
  - {call: [is_file, is_dir, filesize, filemtime, glob, opendir, SQLite3, gzopen], names: {kind: file}}
  - {call: [SplFileObject], names: {kind: file, mode: {position: 1}}}
  - {call: [copy, rename], names: {kind: file}}
  - {call: [copy, rename, move_uploaded_file], names: {kind: file, access: write, position: 1}}
  - {call: [touch, rmdir], names: {kind: file, access: write}}
  - {call: [SoapClient, simplexml_load_file, get_headers], names: {kind: request, shape: url}}
  - {call: [apcu_fetch, apcu_exists, apcu_entry, wp_cache_get, get_transient, Memcached.get, Memcache.get], names: {kind: cache}}
  - call: [apcu_store, apcu_add, apcu_delete, apcu_inc, wp_cache_set, wp_cache_delete, set_transient, delete_transient, Memcached.set, Memcached.add,
      Memcached.delete, Memcached.increment, Memcache.set, Memcache.delete]
    names: {kind: cache, access: write}
  - {call: [wp_remote_get, wp_safe_remote_get], names: {kind: request, method: GET}}
  - {call: [wp_remote_post, wp_safe_remote_post], names: {kind: request, method: POST}}
