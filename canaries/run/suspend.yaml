subjects: [belay]
timeout: 20s
steps:
  - run: |
      set -m +e
      belay run t -- sh -c 'kill -STOP $$; echo resumed'
      echo "$(kill -l $?)"
      fg >/dev/null
    stdout: {is: "STOP\nresumed\n"}
