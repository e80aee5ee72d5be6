needs: [python3]
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: off\n"
      README.md: "One.\n"
      claims/readme.yaml: |
        doc: README.md
        claims:
          - {id: bare, text: One., canaries: [bare]}
          - {id: whole, text: One., canaries: [whole]}
          - {id: cached, text: One., canaries: [cached]}
          - {id: uncached, text: One., canaries: [uncached]}
      canaries/bare.yaml: "steps: [{write: {d/a: x}}, {observe: {writes: {only: [d, e, e/**]}}, during: [{run: mv d e}]}]"
      canaries/whole.yaml: "steps: [{write: {d/a: x}}, {observe: {writes: {only: [d, d/**, e, e/**]}}, during: [{run: mv d e}]}]"
      canaries/cached.yaml: "steps: [{write: {m.py: pass}}, {observe: {writes: {only: []}}, during: [{run: python3 -Sc 'import m'}]}]"
      canaries/uncached.yaml: |
        env: {PYTHONDONTWRITEBYTECODE: "1"}
        steps: [{write: {m.py: pass}}, {observe: {writes: {only: []}}, during: [{run: python3 -Sc 'import m'}]}]
  - run: docanary verify
    exit: 1
    stdout: {has: [d/a by mv, __pycache__]}
    stderr: {has: [FAIL bare, PASS whole, FAIL cached, PASS uncached]}
