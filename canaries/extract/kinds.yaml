steps:
  - write:
      a.md: |
        # It never deletes a file.

        <!-- It never deletes a file. -->

        ```
        It never deletes a file.
        ```

        Thanks for reading. 기존 파일은 덮어쓰지 않습니다. 읽어 주셔서 고맙습니다.

        | Option | Effect |
        |---|---|
        | `--keep` | Leave the originals in place |

        It never deletes a file.
  - name: only visible promises
    run: docanary extract a.md
    stdout:
      is: |
        a.md:9: 기존 파일은 덮어쓰지 않습니다.
        a.md:13: --keep | Leave the originals in place
        a.md:15: It never deletes a file.
