fixture: baseline
subjects: [belay]
env: {BELAY_HOME: ../belay}
setup:
  - write: {../large/f: {size: 300KiB}}
  - {run: belay checkpoint, in: ../large}
  - run: git config belay.keep 7; git config belay.profile.careful.tools Read; git config --global belay.maxSize 9m
steps:
  - {run: belay status, stdout: {matches: ['^tasks +none', '^lock +none', '^hooks +none']}}
  - run: belay hook install claude
  - run: belay run tidy -- belay status
    stdout:
      matches:
        - '^size +[34]\d\d\.\d KiB of 9.0 MiB$'
        - '^projects +2\n +\S+/large \(3\d\d\.\d KiB, 1 checkpoint\)\n +\S+/repo '
        - '^tasks +tidy'
        - '^lock +held by tidy$'
        - '^settings +belay.keep = 7\n +belay.maxSize = 9m$'
        - 'belay.profile.careful.tools = "Read"'
        - '^hooks +claude\n +schedulers and IDEs: not inspected$'
  - {run: belay status --json, stdout: {matches: '(?s)\A\{.*"cap": 9437184,.*"keep": 7,.*\}\n\z'}}
