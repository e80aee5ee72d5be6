subjects: [belay]
needs: [python3]
os: [linux]
setup:
  - run: |
      echo kept >file
      mkfifo pipe
      python3 -c 'import socket; socket.socket(socket.AF_UNIX).bind("socket")'
      # Linux lets any user make the device with these numbers, which no driver has.
      mknod device c 0 0
steps:
  - {run: belay checkpoint | cut -d' ' -f3, save: ID}
  - {run: git --git-dir ~/.local/share/belay/store ls-tree -r --name-only "$ID", stdout: {is: file}}
  - name: a rollback brings none of them back
    run: rm file pipe socket device; belay rollback "$ID" --yes >&2; ls -A
    stdout: {is: file}
