fixture: doc-reader
subjects: [docanary]
steps:
  - name: both sides are normalised
    run: |
      . ./claim.sh
      printf '%s\n' '- It *never*' '  writes.' > README.md
      binds README.md '**It**  never [writes](/a).'
  - name: no match spans two blocks
    run: |
      . ./claim.sh
      printf 'It never\n\nwrites.\n\n- It never\n- writes.\n\n| It never | writes. |\n|-|-|\n' > README.md
      misses README.md 'It never writes.'
  - write: {README.md: "It never writes.\n\n> ~~~\n\n<!-- a\n"}
  - name: what is never closed
    run: . ./claim.sh; check_claim README.md 'It never writes.'
    stdout: {has: [code fence is never closed, "README.md:3", comment is never closed, "README.md:5"]}
