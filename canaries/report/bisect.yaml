fixture: report-project
subjects: [docanary]
setup:
  - write: {docanary.yaml: "subjects: {greet: {build: test ! -e unbuildable, path: bin/greet}}\n"}
  - run: |
      git commit -qam good; git tag good
      touch unbuildable; git add .; git commit -qm 'break the build'
      git rm -q unbuildable; git commit -qm 'mend the build'
      echo 'steps: [{run: greet, stdout: please}]' > canaries/greet.yaml; git commit -qam 'ask for more'
      git checkout -q -b hidden good
      touch unbuildable; git add .; git commit -qm 'might be it'
      git rm -q unbuildable; cp bin/broken bin/greet; git commit -qam 'or this'
      git checkout -q main
      echo unbuildable > .git/info/exclude; touch unbuildable
steps:
  - unchanged: [.]
    during:
      - run: docanary bisect greets --good good
        stdout: {matches: 'stopped holding at:\n[0-9a-f]{40} ask for more\n'}
  - run: docanary bisect greets --good good --bad hidden
    exit: 1
    stdout: {has: [one of, might be it, or this]}
    stderr: no verdict
  - {run: ls -A "$TMPDIR", stdout: {lacks: canary}}
