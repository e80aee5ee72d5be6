# Observes one row of the table of execution paths, and spells it as the table does.
fixture: agents
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: 'git config belay.profile.confined.confine true; git config belay.profile.ask.approveWrites true'
steps:
  - run: |
      probe() { belay run t "$@" -- sh -c 'touch written; touch "$SANDBOX/outside"; pwd' 2>/dev/null; }
      case $CLAIM_PATH in
        Worktree) belay start t >/dev/null; folder=$(probe) ;;
        'In place') folder=$(probe) ;;
        Confined) folder=$(probe --profile confined) ;;
        'Claude Code') flags=$(belay run t --profile ask -- ../bin/claude) ;;
        *) exit 1 ;;
      esac
      if [ -n "${flags-}" ]; then
        limit=$(grep -oE -- --restricted <<<"$flags")
        approval=$(grep -oE -- '--permission-mode [a-z-]+' <<<"$flags")
        test -e ../outside
        echo "$limit | $approval | up to the agent"
      else
        test -e "$folder/written"
        if [ ! -e ../outside ]; then echo "Landlock | no | no"
        elif [ -e written ]; then echo "none | no | yes"
        else echo "own folder, not enforced | no | yes"
        fi
      fi
    stdout: {is: "$CLAIM_LIMIT | $CLAIM_APPROVAL | $CLAIM_ESCAPE\n"}
