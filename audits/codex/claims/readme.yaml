doc: ../../README.md
claims:
  - id: path-codex
    table: &paths {path: Execution path, limit: Path limit, approval: Approval before a write, escape: Shell can leave}
    rows: [Codex]
    canaries: [belay/interactive-row]
  - id: path-codex-exec
    table: *paths
    rows: [codex exec]
    canaries: [belay/exec-row]
