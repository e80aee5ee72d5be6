# The two take turns on one tree. The times go into the receipt, and nothing is judged by them.
fixture: hermes
subjects: [belay]
timeout: 15m
setup:
  - name: 10,000 committed files of about 2 KB
    run: |
      awk 'BEGIN {
        for (n = 0; n < 10000; n++) {
          folder = "m" int(n / 25)
          if (n % 25 == 0) system("mkdir " folder)
          file = folder "/f" n ".txt"
          for (line = 0; line < 50; line++) printf "    let value_%d = compute(%d, %d);\n", line, n, rand() * 1e6 >file
          close(file)
        }
      }'
      git add .
      git -c gc.auto=0 commit -qm tree
      git gc -q
steps:
  - run: $PROJECT/.venv/bin/python -
    stdin: |
      import os, pathlib, statistics, subprocess, timeit
      from tools.checkpoint_manager import CheckpointManager

      tools = {
          "belay": lambda: subprocess.check_output(["belay", "checkpoint"]),
          "Hermes": lambda: CheckpointManager(enabled=True).ensure_checkpoint(os.getcwd()),
      }
      times = {name: [] for name in tools}
      for turn in range(8):
          pathlib.Path("a.txt").write_text(f"turn {turn}\n")
          for name, checkpoint in tools.items():
              times[name].append(timeit.timeit(checkpoint, number=1) * 1000)
      for name, (first, *later) in times.items():
          print(f"timed {name}: first {first:.0f} ms, then {statistics.median(later):.0f} ms")
    stdout: {matches: ['^timed belay: ', '^timed Hermes: ']}
  - {git: $STORE, commits: {$SNAPSHOTS: 8}}
  - {run: belay diff 8, stdout: {has: [-turn 7, +turn 0]}}
