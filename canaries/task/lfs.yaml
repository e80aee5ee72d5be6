fixture: baseline
subjects: [belay]
needs: [git-lfs]
optional: Git LFS is not part of git
setup:
  - run: |
      git init -q --bare ../origin; git remote add origin "$PWD/../origin"
      git lfs install --local; git lfs track '*.psd'; git add .; git commit -qm lfs; git push -q origin main
      echo precious >"$(belay start t)/art.psd"
steps:
  - run: GIT_COMMITTER_DATE='2020-01-01 00:00' belay drop t; git lfs prune
  - {run: grep -rl precious .git/lfs, stdout: {has: lfs/belay/, lacks: lfs/objects/}}
