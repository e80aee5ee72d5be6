fixture: observer
subjects: [docanary]
steps:
  - run: |
      judge --no-controls <<'END'
      PASS [{write: {keys/id: a}}, {observe: {reads: {never: [keys]}}, during: [{run: 'ls keys; echo >keys/id'}]}]
      FAIL [{write: {keys/id: a}}, {observe: {reads: {never: [keys]}}, during: [{run: cat keys/id}]}]
      FAIL [{write: {keys/id: a}}, {observe: {reads: {never: [keys/id]}}, during: [{run: ln -s keys/id link; cat link}]}]
      FAIL [{write: {keys/id: a}}, {observe: {reads: {never: [keys/id]}}, during: [{run: ln keys/id link; cat link}]}]
      FAIL [{write: {~/keys/id: a}}, {observe: {reads: {never: ['**/keys']}}, during: [{run: cat ~/keys/id}]}]
      END
