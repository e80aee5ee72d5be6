fixture: greeter
subjects: [docanary]
steps:
  - write: {canaries/rare.yaml: "{os: [windows], steps: [{run: greet}]}"}
  - run: sed -i.old 's/\[greet\]/[greet, rare]/' claims/readme.yaml; rm claims/*.old
  - run: docanary verify --base main
  - run: git add -A; git commit -qm rare; cp canaries/rare.yaml canaries/greet.yaml
  - {run: docanary verify --base main, exit: 1, stdout: now not run on}
