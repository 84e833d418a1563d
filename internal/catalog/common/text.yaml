name: Text and collections
rows:
  - call: [strip, lstrip, rstrip, trim, trimStart, trimEnd, trimIndent, trimMargin, stripIndent, strip_heredoc, squish, chomp, freeze, dup,
      Trim, TrimStart, TrimEnd, trim_start, trim_end, trim_end_matches, trim_start_matches, removesuffix, removeprefix, removeSuffix,
      removePrefix, toString, ToString, String, to_s, to_string, to_owned, as_str, as_ref, into, clone, encode, intern]
    on: text
    returns: same
    from: {receiver: true}
  - {call: [upper, toUpperCase, ToUpper, ToUpperInvariant, upcase, uppercase, to_uppercase], on: text, returns: upper, from: {receiver: true}}
  - {call: [lower, toLowerCase, ToLower, ToLowerInvariant, downcase, lowercase, to_lowercase], on: text, returns: lower, from: {receiver: true}}
  - {call: [replace, replaceAll, Replace, gsub, sub], on: text, returns: replaced}
  - {call: [concat], on: text, returns: concat}
  - {call: [concat], on: list, returns: concat}
  - {call: [repeat], on: text, returns: repeated, from: {receiver: true}}
  - {call: [join], on: text, returns: joined}
  - {call: [join, joinToString], on: list, returns: joined}
  - {call: [map, mapIndexed, Select, collect], guess: true, returns: mapped}
  - call: [filter, compact, uniq, sort, sorted, slice, reverse, freeze, flatten, to_a, ToList, ToArray, toList, toArray, stream, iter, into_iter, copy]
    on: list
    returns: same
    from: {receiver: true}
  - {call: [find, first, last, pop, shift, at, First, FirstOrDefault], on: list, returns: element, from: {receiver: true}}
  - {call: [get, fetch, getOrDefault], on: map, returns: entry}
  - {call: [items], on: map, returns: pairs, from: {receiver: true}}
  - {call: [keys], on: map, returns: keys, from: {receiver: true}}
  - {call: [freeze, copy], on: map, returns: same, from: {receiver: true}}
