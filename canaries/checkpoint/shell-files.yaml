subjects: [belay]
steps:
  - name: bash completes a verb
    run: source <(belay completions bash); COMP_WORDS=(belay rollb) COMP_CWORD=1; _belay belay rollb belay; echo "${COMPREPLY[*]}"
    stdout: {is: rollback}
  - run: belay man pages
  - {file: pages/belay-rollback.1, has: [.TH, Restore a checkpoint]}
