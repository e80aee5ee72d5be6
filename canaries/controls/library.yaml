needs: [python3]
subjects: [docanary]
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: off\nenv: {PYTHONPATH: $PROJECT/src}\n"
      README.md: "It boils.\n"
      src/kettle.py: "def boil(): return 100\n"
      claims/readme.yaml: "doc: README.md\nclaims: [{id: boils, text: It boils., canaries: [boils]}]\n"
      canaries/boils.yaml: {template: $CLAIM_BLOCK}
  - {run: docanary verify --deny uncontrolled, stdout: 1 PASS}
  - run: "sed -i 's/{is: 100}/0/' canaries/boils.yaml"
  - {run: docanary verify, exit: 1, stdout: 1 VACUOUS}
