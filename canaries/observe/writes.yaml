fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{write: {a: '', b: '', c: '', d: ''}}, {observe: {writes: {has: [a, b, c, d, e, new, f]}}, during: [{run: 'echo >>a; rm b; chmod +x c; mv d e; mkdir new; : >f'}]}]
      PASS [{run: mkfifo p}, {observe: {writes: {only: []}}, during: [{run: 'echo >/dev/null; : <>p; echo >/proc/self/comm || true; mkdir -p $PWD'}]}]
      FAIL [{observe: {writes: {only: []}}, during: [{run: touch /no/such/folder, exit: 1}]}]
      PASS [{observe: {writes: {only: [a, a/**]}}, during: [{run: mkdir -p a/b/c}]}]
      FAIL [{observe: {writes: {only: [a, a/*]}}, during: [{run: mkdir -p a/b/c}]}]
      PASS [{observe: {writes: {has: [~/a, $TMPDIR/b, /no/c]}}, during: [{run: 'touch ../home/a ../tmp/b /no/c', exit: 1}]}]
      FAIL [{observe: {writes: {only: []}}, during: [{run: 'for n in {1..12}; do : >f$n; done'}]}]
      END
  - {file: .docanary/receipt.json, has: 'f10 by bash, and 2 more'}
