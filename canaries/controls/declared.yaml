fixture: judge
subjects: [docanary]
steps:
  - run: |
      steps='[{name: runs, run: greet}, {name: says, run: greet, stdout: hello}]'
      sed "s/ \(.*\)/ {subjects: [], steps: $steps, controls: [\1]}/" <<'END' | judge
      PASS {replace: {greet: '"$REAL" | tr h j'}, fails-at: says}
      VACUOUS {replace: {greet: '"$REAL"'}}
      VACUOUS {replace: {greet: exit 1}, fails-at: says}
      ERROR {replace: {greet: if}}
      ERROR {replace: {greet: exit 126}}
      ERROR {replace: {greet: no-such-program}}
      ERROR {replace: {greet: exec greet}}
      END
