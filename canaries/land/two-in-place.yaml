fixture: baseline
subjects: [belay]
setup:
  - run: belay run one -- touch a; belay run two -- touch b; belay run three -- touch c
steps:
  - run: belay drop three; belay land one -m one
  - {name: only its own file, git: ., changed: {main: [a]}}
  - run: belay land two -m two
  - {git: ., changed: {main: [b]}}
controls:
  - name: every new file is taken
    replace: {belay: 'git add -A; git commit -qm one; true'}
    fails-at: only its own file
