subjects: [docanary]
steps:
  - run: |
      eval "$(docanary completions bash)"
      COMP_WORDS=(docanary ver) COMP_CWORD=1
      _docanary docanary ver docanary
      echo "${COMPREPLY[@]}"
    stdout: {is: verify}
  - {run: docanary completions zsh, stdout: "#compdef docanary"}
  - {run: docanary completions fish, stdout: complete -c docanary}
  - run: docanary man pages
  - run: |
      verbs=$(docanary --help | sed -n '/^Commands/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p' | grep -vx help)
      test -n "$verbs"
      for verb in $verbs; do grep -q '^\.TH' "pages/docanary-$verb.1"; done
