subjects: [belay]
needs: [python3]
os: [linux]
setup:
  - write:
      f: one
      # The ACL lets user 4321 read.
      ../set.py: |
        import os, struct
        entries = [(1, 6, -1), (2, 4, 4321), (4, 4, -1), (16, 4, -1), (32, 4, -1)]
        acl = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *one) for one in entries)
        os.setxattr("f", "system.posix_acl_access", acl)
        os.setxattr("f", "user.tag", b"green")
      ../get.py: |
        import os
        print(sorted((name, os.getxattr("f", name).hex()) for name in os.listxattr("f")))
  - run: chmod 644 f
steps:
  - run: belay checkpoint; python3 ../set.py; echo two >f
  - {run: python3 ../get.py, save: SET, stdout: {has: [posix_acl_access, user.tag]}}
  - run: belay rollback 1 --yes
  - {file: f, is: one}
  - {name: they are kept, run: python3 ../get.py, stdout: {is: $SET}}
  - run: belay checkpoint; rm f; belay rollback 1 --yes
  - {name: they are not recorded, run: python3 ../get.py, stdout: {lacks: [posix_acl, user.tag]}}
