fixture: doc-reader
subjects: [docanary]
steps:
  - run: |
      . ./claim.sh
      printf '\357\273\277# A\r\n\r\nThe cafe\314\201\r\nopens.\r\n' > README.md
      binds README.md 'The café opens.'
      printf '\377\376c\0a\0f\0\351\0\n\0' > README.md
      binds README.md 'café'
  - name: Latin-1
    run: |
      . ./claim.sh
      printf '# A\n\ncaf\351\n' > README.md
      check_claim README.md 'café'
    exit: 2
    stdout: {has: ["README.md:3", not UTF-8]}
