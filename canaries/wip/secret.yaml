fixture: baseline
subjects: [belay]
env: {RANDOM_TEXT: q8Zr2LmX7vKd4TnB9wYc1HsF6gJp3AeU5oRi}
setup:
  - run: 'echo "ghp_${RANDOM_TEXT}0" >old; git add old; git commit -qm old'
  - {run: belay start t, save: TASK}
  - run: |
      echo name >id_rsa
      printf -- '-----BEGIN RSA %s KEY-----\n' PRIVATE >private
      echo "ghp_$RANDOM_TEXT" >provider
      echo "password = '$RANDOM_TEXT'" >assigned
    in: $TASK
steps:
  - name: each kind is named, and no value
    run: [belay wip -m x, belay land t -m x]
    in: $TASK
    exit: 3
    stdout: {lacks: $RANDOM_TEXT}
    stderr: {has: ["refused: secret", id_rsa, "private:1", "provider:1", "assigned:1"], lacks: $RANDOM_TEXT}
  - {git: $TASK, commits: {HEAD: 2, main: 2}, staged: []}
  - name: false alarms and old secrets pass
    run: |
      rm private
      echo 'ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx AKIAIOSFODNN7EXAMPLE sk-ant-your-api-key-goes-here' >provider
      echo more >>old
      echo "password = '$RANDOM_TEXT' # belay:allow-secret" >assigned
      git config belay.allowSecret 'id_*'
      belay wip -m x
    in: $TASK
  - {git: $TASK, changed: {HEAD: [assigned, id_rsa, old, provider]}}
controls:
  - name: the value is printed
    replace: {belay: 'cat provider >&2; exec "$REAL" "$@"'}
    fails-at: each kind is named, and no value
