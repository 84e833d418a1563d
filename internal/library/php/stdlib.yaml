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
