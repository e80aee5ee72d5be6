# One row of the manual's table: its example, put in its place, withdraws the claim.
subjects: [docanary]
fixture: claim-project
steps:
  - run: "echo 'version: 2' >> docanary.yaml"
  - run: |
      promise="It doesn't write to your files."
      case $CLAIM_WHERE in
        'Above it') printf '# Tool\n\n%s\n\n%s\n' "$CLAIM_EXAMPLE" "$promise" ;;
        'On its line') printf '# Tool\n\n%s %s\n' "$CLAIM_EXAMPLE" "$promise" ;;
        'In the next block') printf '# Tool\n\n%s\n\n%s\n' "$promise" "$CLAIM_EXAMPLE" ;;
        *) exit 1 ;;
      esac > README.md
  - {run: docanary check, exit: 1, stdout: may withdraw the claim `writes`}
