# A clean filter runs while belay judges the files, and stands for a program that writes just then.
fixture: task-to-kill
subjects: [belay]
os: [linux]
setup:
  - run: echo 'case $(pwd -P) in */.leaving-*) echo meanwhile >made; esac' >~/on-clean
steps:
  - {run: belay status, stdout: {matches: '^aside +none'}}
  - run: exec 3>>"$TASK/a"; belay land t -m work; echo afterwards >&3
  - {run: cd ~/.local/share/belay/aside/t-*; ls; cat a made, stdout: {is: "a\nmade\nnew\nafterwards\nmeanwhile\n"}}
  - {run: belay status, stdout: {matches: '^aside +1 folder in '}}
