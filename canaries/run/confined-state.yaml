fixture: baseline
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: git config belay.profile.p.confine true; git config belay.profile.p.writable '~/.cache/tool'
  - write:
      ../hermes:
        mode: "755"
        text: |
          #!/bin/sh -e
          rm "$(mktemp -p /dev/shm)"
          touch ~/.cache/tool/entry ~/.hermes/state ~/.hermes/config.yaml
          touch ~/.cache/outside || true
steps:
  - run: belay run t --profile p -- ../hermes
  - {file: ../home/.cache/tool/entry}
  - {file: ../home/.hermes/state}
  - {file: ../home/.hermes/config.yaml}
  - {file: ../home/.cache/outside, absent: true}
