uncontrolled: only the time counts
steps:
  - run: keeper keep
