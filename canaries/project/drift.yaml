fixture: greeter
subjects: [docanary]
steps:
  - run: |
      case $CLAIM_WHEN in
        'the program changes') printf '#!/bin/sh\necho bye\n' >bin/greet ;;
        'the sentence is reworded') echo '`greet` often prints hello.' >README.md ;;
        'an exception is added beside it') echo 'Except on Sundays.' >>README.md ;;
        'a new promise has no claim') printf '\nIt never sends your files anywhere.\n' >>README.md ;;
        'the canary is gutted') echo 'steps: [{run: greet}]' >canaries/greet.yaml ;;
        'a program that it needs is missing') echo 'needs: [no-such-program]' >>canaries/greet.yaml ;;
        'the sentence is re-wrapped or moved') printf '# Other\n\n- `greet` always\n  prints hello.\n' >README.md ;;
        *) exit 1 ;;
      esac
  - run: |
      if docanary verify >said; then
        grep -o PASS said | sed -n 1p
      else
        sed -n 's/^error\[\([A-Z ]*\)\].*/\1/p' said | sed -n 1p
      fi
    stdout: {is: $CLAIM_RESULT}
