steps:
  - {race: 3, run: keeper lock, exits: {0: 1, 3: 2}}
