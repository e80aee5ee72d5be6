subjects: [belay]
steps:
  - run: |
      belay hook install "$CLAIM_PROGRAM"
      grep "belay hook $CLAIM_PROGRAM" "${CLAIM_FILE/#\~/$HOME}"
      belay hook uninstall "$CLAIM_PROGRAM"
      cat "${CLAIM_FILE/#\~/$HOME}" >left
  - {file: left, lacks: belay}
