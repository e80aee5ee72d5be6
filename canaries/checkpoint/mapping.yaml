subjects: [belay]
needs: [python3]
os: [linux]
setup:
  - write:
      f: before
      # The kernel sets the times at the first write to a page, and not at the second.
      ../edit.py: |
        import mmap, os, subprocess, time
        with open("f", "r+b") as file, mmap.mmap(file.fileno(), 0) as page:
            page[:] = b"first!"
            time.sleep(0.2)
            subprocess.run(["belay", "checkpoint"], check=True)
            changed = os.stat("f").st_ctime_ns
            page[:] = b"second"
            print("times moved" if os.stat("f").st_ctime_ns != changed else "times kept")
steps:
  - {run: python3 ../edit.py, stdout: {has: [saved checkpoint, times kept]}}
  - {file: f, is: second}
  - {name: the edit is missed, run: belay checkpoint, stdout: nothing changed}
