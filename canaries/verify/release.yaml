fixture: greeter
subjects: [docanary]
steps:
  - run: docanary verify --release
  - exit: 2
    run:
      - docanary verify --release greets
      - docanary verify --release --shard 1/2
      - docanary verify --release --no-controls
      - docanary verify --release --allow not-run
      - "echo 'needs: [no-such-program]' >>canaries/greet.yaml; docanary verify --release"
  - {run: 'git commit -qam gap; docanary verify --release', exit: 1}
