fixture: baseline
subjects: [belay]
steps:
  - {start: holder, run: "exec belay run first -- sh -c 'echo holding; read -r line'"}
  - {await: holder, stdout: holding}
  - {run: belay run second -- true, exit: 3}
  - run: 'echo intruder >README.md; git commit -qam intruder'
  - {git: ., commits: {main: 2}}
