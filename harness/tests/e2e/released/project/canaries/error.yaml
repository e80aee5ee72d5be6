setup:
  - run: exit 1
steps:
  - todo: never reached
