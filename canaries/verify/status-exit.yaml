fixture: statuses
subjects: [docanary]
steps:
  - run: |
      case $CLAIM_STATUS in
        UNCLAIMED) mv all/PASS.yaml claims; echo Stray. >SECURITY.md ;;
        *) mv "all/${CLAIM_STATUS/ /-}.yaml" claims ;;
      esac
  - {run: docanary verify, exit: $CLAIM_EXIT, stdout: $CLAIM_STATUS}
