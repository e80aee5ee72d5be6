fixture: baseline
subjects: [belay]
setup:
  - run: git clone -q . ../clone; git worktree add -q ../linked; mkdir ../plain; echo kept >../plain/f
steps:
  - {run: belay checkpoint; rm f; belay rollback 1 --yes; ls -A, in: ../plain, stdout: {matches: '\nf\n\z'}}
  - {run: belay checkpoint | cut -d' ' -f3, save: ID}
  - {run: belay rollback "$ID" --yes, in: ../clone, exit: 1, stderr: has no checkpoint}
  - {run: belay rollback "$ID" --yes, in: ../linked, exit: 1, stderr: has no checkpoint}
  - {run: belay checkpoint, in: ../home, exit: 1, stderr: your whole home folder}
  - {run: cd /; belay checkpoint, exit: 1, stderr: the whole file system}
