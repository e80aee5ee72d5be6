subjects: [belay]
env: {BELAY_HOME: ../belay, GIT_DIR: ../belay/store}
# The files are large enough never to be packed.
setup:
  - write: {../object: "git hash-object $1 | sed 's|..|../belay/store/objects/&/|'"}
  - run: seq 99999 >f; sleep 0.1; belay checkpoint -m sound
steps:
  - run: rm -r ../belay/store/refs; belay checkpoint
  - {name: the ref is back, run: git log --all --format=%s, stdout: {is: sound}}
  - run: sleep 0.02; rm "$(bash ../object f)"; belay checkpoint
  - {name: the file is back, run: git fsck --strict}
  - run: seq 88888 >f; belay checkpoint -m rotten; echo rot >"$(bash ../object f)"
  - run: belay prune --repair; git fsck --strict
  - {run: belay log, stdout: {has: sound, lacks: rotten}}
