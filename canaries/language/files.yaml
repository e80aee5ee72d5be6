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
      END
