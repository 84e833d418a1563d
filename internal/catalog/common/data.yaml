name: Data from outside
rows:
  - {index: ["*"], on: data, names: {kind: key}}
  - {call: [dig, values_at, fetch_values], on: data, names: {kind: key, rest: true}}
  - call: [get, Get, fetch, getlist, getValue, Value, ContainsKey, containsKey, TryGetValue, "key?", "has_key?", hasOwnProperty,
      getAsJsonPrimitive, getFloat, hasNonNull, required, findValue, getOrDefault, setdefault, getAll, has, pop,
      path, getString, getInt, getLong, getDouble, getBoolean, getJSONObject, getJSONArray, optString, optInt, optLong, optBoolean,
      optJSONObject, optJSONArray, getAsJsonObject, getAsJsonArray, GetProperty, TryGetProperty, get_mut]
    on: data
    names: {kind: key}
  - {call: [SelectToken], on: data, names: {kind: key, separator: .}}
  - {call: [at, pointer], on: data, names: {kind: key, separator: /}}
