name: Data from outside
rows:
  - {index: ["*"], on: data, names: {kind: key}}
  - call: [get, Get, fetch, dig, getlist, getAll, has, pop, path, getString, getInt, getLong, getDouble, getBoolean, getJSONObject, getJSONArray,
      optString, optInt, optLong, optBoolean, optJSONObject, optJSONArray, getAsJsonObject, getAsJsonArray, GetProperty, TryGetProperty, get_mut]
    on: data
    names: {kind: key}
