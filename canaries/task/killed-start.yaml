fixture: task-to-kill
subjects: [belay]
os: [linux]
setup:
  - run: cp ~/stop ~/on-smudge
steps:
  - {run: belay start u || exit, exit: 137}
  - {run: belay status, stderr: Undid `belay start u`, stdout: {lacks: "u (worktree"}}
  - {name: nothing of it is left, run: git branch --list belay/u; git worktree list, stdout: {lacks: belay/u}}
  - run: touch "$(belay start u)/b"; belay land u -m b
  - {git: ., changed: {main: [b]}}
controls:
  - name: a start leaves no record of its own
    replace: {belay: 'rm -rf ~/.local/share/belay/journal; echo "Undid \`belay start u\`" >&2; exec "$REAL" "$@"'}
    fails-at: nothing of it is left
