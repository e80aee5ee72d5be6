fixture: dirty
setup:
  - write: {.git/hooks/pre-commit: {text: "#!/bin/sh\necho ran >>../hooked\n", mode: 755}}
steps:
  - run: >-
      aider --git-commit-verify --commit-prompt my-prompt --attribute-commit-message-author
      --attribute-author --attribute-committer --message go a.txt
  - {file: ../hooked, is: "ran\nran"}
  - {requests: MODEL, where: {body: my-prompt}, count: 2}
  - {git: ., subjects: {main~2..main: {is: "aider: scripted message\nscripted message"}}}
  - {run: 'git log -1 --format=%an/%cn', stdout: {is: User (aider)/User (aider)}}
