# Prints each place where a module under src/ names one that comes after it in `order`.
# It reads `crate::a`, `crate::{a, b::{c}}` and any chain of `super::` that reaches the crate's root.
BEGIN {
  RS = ";"
  count = split(order, names, " ")
  for (i = 1; i <= count; i++) rank[names[i]] = i
}

FNR == 1 {
  path = FILENAME
  sub(/^src\//, "", path)
  sub(/(\/mod)?\.rs$/, "", path)
  depth = split(path, parts, "/")
  module = parts[1]
  to_root = ""
  for (i = 0; i < depth; i++) to_root = to_root "super::"
}

module in rank {
  text = $0
  gsub(/[ \t\n]+/, " ", text)
  gsub(to_root, "crate::", text)
  while (match(text, /crate::/)) {
    text = substr(text, RSTART + RLENGTH)
    count = split(imports(text), items, ",")
    for (i = 1; i <= count; i++) {
      if (!match(items[i], /[a-z_]+/)) continue
      name = substr(items[i], RSTART, RLENGTH)
      if (name in rank && rank[name] > rank[module]) print FILENAME ": uses " name
    }
  }
}

# The paths that start `rest`, with commas between them and without their own braces.
function imports(rest) {
  if (sub(/^[{]/, "", rest)) {
    while (gsub(/[{][^{}]*[}]/, "", rest)) continue
    sub(/[}].*/, "", rest)
  } else {
    sub(/[^a-z_].*/, "", rest)
  }
  return rest
}
