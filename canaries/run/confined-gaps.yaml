fixture: baseline
subjects: [belay]
os: [linux]
boundaries: [writes]
optional: not every system offers the boundary
setup:
  - run: 'git config belay.profile.p.confine true; echo private >~/diary'
steps:
  - {serve: SERVER, replies: [{body: reached}]}
  - {run: belay run t --profile p -- touch ~/new, exit: 1}
  - {run: belay run t --profile p -- cat ~/diary, stdout: {is: "private\n"}}
  - {run: belay run t --profile p -- chmod 400 ~/diary}
  - {file: $HOME/diary, mode: "400"}
  - run: belay run t --profile p -- bash -c 'exec 3<>"/dev/tcp/127.0.0.1/${SERVER##*:}"; printf "GET / HTTP/1.0\r\n\r\n" >&3; cat <&3'
    stdout: reached
  - run: belay run t --profile p -- git config belay.profile.p.confine false
  - {file: .git/config, has: confine = false}
