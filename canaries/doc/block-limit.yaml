# Not a row of doc/limits, whose controls would read these million quotes several times more.
subjects: [docanary]
steps:
  - run: printf '%1000001s' '' | tr ' ' '>' > README.md
  - run: docanary extract README.md
    exit: 2
    stderr: {has: [over 1000000 blocks, "README.md:1"]}
