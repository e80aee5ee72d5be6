# About the source, not the programs: the control is a `cat` that adds a use of a later module.
subjects: []
steps:
  - {file: $PROJECT/harness/Cargo.toml, has: docanary, lacks: [belay, flows]}
  - name: no module uses a later one
    run: |
      cd "$PROJECT/harness/src"
      set -- $(sed -n '/^## docanary/,/^## belay/s/^| \(`[^|]*\) |.*/\1/p' ../../docs/architecture.md | tr -d '`,')
      test $# = "$(grep -c 'mod .*;' lib.rs)"
      while test $# -gt 1; do
        module=$1
        shift
        find . \( -path "./$module/*" -o -path "./$module.rs" \) -name '*.rs' -exec cat {} + |
          grep -E "crate::($(IFS='|'; echo "$*"))\b" || true
      done
    stdout: {is: ""}
controls:
  - name: a module uses the command line
    replace: {cat: '"$REAL" "$@"; echo "use crate::cli::main;"'}
    fails-at: no module uses a later one
