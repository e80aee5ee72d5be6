# About the source, not the programs. Each control is a `cp` that adds a use of a later module.
subjects: []
steps:
  - {file: $PROJECT/harness/Cargo.toml, has: docanary, lacks: [belay, flows]}
  - run: cp -R "$PROJECT/harness/src" src
  - name: no module uses a later one
    run: |
      order=$(sed -n '/^## docanary/,/^## belay/s/^| \(`[^|]*\) |.*/\1/p' "$PROJECT/docs/architecture.md" | tr -d '`,' | xargs)
      sed -n 's/.*mod \(.*\);/\1/p' src/lib.rs | sort >modules
      xargs -n 1 <<<"$order" | sort | diff - modules
      find src -name '*.rs' -exec awk -v order="$order" -f "$PROJECT/ci/layering.awk" {} +
    stdout: {is: ""}
controls:
  - name: a plain import
    replace: {cp: '"$REAL" "$@"; echo "use crate::cli::main;" >>src/text.rs'}
    fails-at: no module uses a later one
  - name: a braced import
    replace: {cp: '"$REAL" "$@"; printf "use crate::{\n  error::{Problem, Result},\n  run,\n};\n" >>src/text.rs'}
    fails-at: no module uses a later one
  - name: an import through super
    replace: {cp: '"$REAL" "$@"; echo "use super::super::report;" >>src/doc/block.rs'}
    fails-at: no module uses a later one
