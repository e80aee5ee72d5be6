subjects: [docanary]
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

        谢谢阅读。它从不覆盖文件。預設不會刪除檔案。

        ようこそ。ファイルは上書きしません。
  - name: only visible promises
    run: docanary extract a.md
    stdout:
      is: |
        a.md:9: 기존 파일은 덮어쓰지 않습니다.
        a.md:13: --keep | Leave the originals in place
        a.md:15: It never deletes a file.
        a.md:17: 它从不覆盖文件。
        a.md:17: 預設不會刪除檔案。
        a.md:19: ファイルは上書きしません。
