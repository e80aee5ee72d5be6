fixture: hermes
setup:
  - serve: MODEL
    replies:
      - tools:
          - name: patch
            arguments:
              mode: patch
              patch: "*** Begin Patch\n*** Update File: a.txt\n@@\n-unsaved a\n+agent a\n*** End Patch"
      - chat: turn-over
steps:
  - run: hermes chat -Q --yolo --checkpoints -q go
  - {file: a.txt, is: agent a}
  - {name: the old text is kept, git: $STORE, holds: unsaved a}
