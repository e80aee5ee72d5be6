fixture: greeter
subjects: [docanary]
setup:
  - run: |
      echo 'steps: []' >canaries/invalid.yaml
      git add -A; git commit -qm invalid
      git rm -q canaries/invalid.yaml
      echo 'uncontrolled: x' >>canaries/greet.yaml
      git commit -qam weaker
      git config uploadpack.allowFilter true
      git clone -q --filter=blob:none "file://$PWD" ../partial
      git -C ../partial remote set-url origin gone
steps:
  - run: docanary verify --base HEAD^ 2>&1
    exit: 1
    stdout: {has: now `uncontrolled`, matches: 'warning.*invalid.yaml'}
  - {run: docanary verify --base HEAD^, in: ../partial, exit: 2, stderr: cannot read the base}
