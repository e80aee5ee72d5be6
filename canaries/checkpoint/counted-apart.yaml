fixture: baseline
subjects: [belay]
setup:
  - run: git config belay.keep 2
  - write: {../event: '{"hook_event_name": "PreToolUse", "tool_name": "Bash"}'}
steps:
  - run: |
      echo mine >f; belay checkpoint -m first-by-hand
      for n in 1 2 3; do echo $n >f; belay hook claude <../event; done
      belay checkpoint -m unchanged-since-the-hook
      for n in 4 5 6; do echo $n >f; belay hook claude <../event; done
  - name: two of each kind
    run: belay log
    stdout: {matches: '\A.*before Bash\n.*before Bash\n.*unchanged-since-the-hook\n.*first-by-hand\n\z'}
  - run: belay rollback 4 --yes
  - {file: f, is: mine}
