# The outer sandbox stands for the machine, and a FIFO's writer and git's cache daemon for services on it.
fixture: greeter
subjects: [docanary]
setup:
  - run: mkfifo service
  - write:
      ../home/private: {text: for my eyes, mode: 600}
      docanary.yaml: |
        subjects:
          greet: {build: touch ../built, path: bin/greet}
      canaries/greet.yaml: |
        steps:
          - {run: cat "$PROJECT/../home/private", stdout: for my eyes}
          - run: chmod 644 "$PROJECT/../home/private"
          - {run: cat "$PROJECT/service", stdout: done}
          - run: git credential-cache --socket "$PROJECT/daemon/socket" exit
steps:
  - {start: service, run: "exec 3>service; touch ../acted; echo done >&3"}
  - {start: daemon, run: exec git credential-cache--daemon "$PWD/daemon/socket"}
  - {await: daemon, stdout: ok}
  - run: docanary verify --no-controls
  - {file: ../home/private, mode: 644}
  - {file: ../acted, is: ""}
  - {file: ../built, is: ""}
  - {name: the daemon did as it was asked, wait: daemon, exit: 0}
