fixture: examples
subjects: [docanary]
steps:
  - write: {fixtures/f.yaml: "files: {a: b}"}
  - name: the status, the claim's keys, and the commands after the first
    run: |
      echo '{doc: README.md, claims: [' >claims/readme.yaml
      : >README.md
      n=0 expected=
      while IFS='|' read -r status keys commands; do
        n=$((n + 1)) expected+="$status,"
        printf '~~~console\n# first\n$ greet # %s\nhello\n%b\n~~~\n' $n "$commands" >>README.md
        echo "{id: e$n, example: 'greet # $n', $keys}," >>claims/readme.yaml
      done <<'END'
      PASS||$ a=one\n$ echo $a two\none ...
      FAIL||$ echo one\ntwo
      FAIL||$ false
      PASS||$ false\n$ echo $?\n1
      FAIL||$ false\n$ echo $?\n2
      PASS||\n# next\n$ true
      FAIL||# next\n$ true
      FAIL||\n# last
      PASS|exit: 1|$ false
      PASS|exit: nonzero|$ false
      FAIL|exit: 2|$ false
      PASS|setup: [{write: {a: b}}, mv a c], then: [{file: d}, rm d]|$ mv c d
      FAIL|then: [{file: d}]|
      PASS|fixture: f|$ cat a\nb
      NOT RUN|needs: [no-such-program]|
      VACUOUS|subjects: [ls]|
      VACUOUS|controls: [{replace: {greet: echo hello}}]|
      PASS|subjects: [ls], uncontrolled: no need|
      END
      echo ']}' >>claims/readme.yaml
      docanary verify || test $? = 1
      observed=$(sed -n 's/^      "status": "\(.*\)",$/\1/p' .docanary/receipt.json | tr '\n' ,)
      test "$observed" = "$expected"
