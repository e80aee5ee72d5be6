fixture: baseline
subjects: [belay]
setup:
  - write: {.gitignore: "modules/\n.env\n", lib/value: "1\n"}
  - run: git add .; git commit -qm lib
  - {run: belay start t, save: TASK}
  - in: $TASK
    run: mkdir modules; ln -s ../lib modules/near; ln -s "$PWD/lib" modules/far; echo "$PWD/lib" >modules/path; touch a
  - run: echo 2 >lib/value; git commit -qam two; echo mine >.env
steps:
  - run: |
      git config belay.check 'cat modules/near/value modules/far/value "$(cat modules/path)/value" >~/seen'
      belay land t -m a
  - {run: cat ~/seen, stdout: {is: "2\n2\n1\n"}}
  - run: git config belay.check 'grep mine .env && echo test >.env'; belay run u -- touch b; belay land u -m b
  - {git: ., changed: {main: [b]}}
  - {file: .env, is: mine}
