fixture: judge
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{write: {a: {text: x, mode: 700, age: 3d}}}, {file: a, is: x, mode: 700}, {run: find a -mtime +1, stdout: a}]
      PASS [{write: {t: {template: $TZ}, l: {link: t}, d: {folder: true}}}, {file: l, link: t, is: UTC}, {run: cd d}]
      PASS [{write: {d/a: {size: 10}, d/b: {size: 10}}}, {file: d, max-bytes: 20}, {file: c, absent: true}]
      FAIL [{write: {d/a: {size: 10}, d/b: {size: 10}}}, {file: d, max-bytes: 19}]
      FAIL [{file: a}]
      FAIL [{write: {a: x}}, {file: a, absent: true}]
      FAIL [{write: {a: x}}, {file: a, has: y}]
      FAIL [{write: {a: x}}, {file: a, mode: 700}]
      FAIL [{write: {a: x}}, {file: a, link: b}]
      PASS [{write: {a: x}}, {unchanged: [.], during: [{run: touch a}]}]
      FAIL [{write: {a: x}}, {unchanged: [.], during: [{run: touch b}]}]
      FAIL [{write: {a: x}}, {unchanged: [.], during: [{write: {a: y}}]}]
      FAIL [{write: {a: x}}, {unchanged: [.], during: [{run: chmod 700 a}]}]
      PASS [{write: {~/a: x}}, {run: cat $HOME/a, stdout: x}, {file: ~/a}, {file: a, absent: true}]
      PASS [{write: {a: {size: 2kB}, b: {size: 2KiB}}}, {run: wc -c <a; wc -c <b, stdout: {is: "2000\n2048"}}]
      PASS [{write: {a: x}}, {file: a, lacks: y, matches: ^x$}, {file: '**/*.tmp', absent: true}]
      FAIL [{write: {a: x}}, {file: a, lacks: x}]
      FAIL [{write: {a: x}}, {file: a, matches: y}]
      FAIL [{write: {a: x}}, {file: a, is: y}]
      FAIL [{write: {d/e/a.tmp: x}}, {file: '**/*.tmp', absent: true}]
      PASS {env: {NAME: '*'}, steps: [{write: {a: x}}, {file: $NAME, absent: true}]}
      FAIL {env: {CLAIM_NAME: '*'}, steps: [{write: {a: x}}, {file: $CLAIM_NAME, absent: true}]}
      FAIL [{write: {a: {size: 10}}}, {file: a, max-bytes: 9}]
      END
