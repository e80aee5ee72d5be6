# Why a store outgrows its cap: every folder keeps one snapshot, and only the sweep removes a folder.
fixture: four-projects
env: {SETTINGS: 'checkpoints: {max_total_size_mb: 1, auto_prune: false}'}
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - name: one snapshot of each, and four times the cap
    run: hermes checkpoints
    stdout: {matches: ['Total size: +4\.\d MB', '(?:/p\d +1 .* live\n.*){4}']}
  - run: rm -rf ../p1 ../p2 ../p3 ../p4
  - run: hermes chat -Q -q go
  - name: it stays when the folders are gone
    run: hermes checkpoints
    stdout: {matches: ['Total size: +4\.\d MB', '(?:orphan\n.*){4}']}
  - run: 'sed -i "s/auto_prune: false/auto_prune: true/" $HERMES_HOME/config.yaml'
  - run: hermes chat -Q -q go
  - {name: the sweep frees it, file: $STORE, max-bytes: 100KiB}
