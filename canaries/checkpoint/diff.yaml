fixture: baseline
subjects: [belay]
steps:
  - name: applying the diff is a rollback
    unchanged: [.]
    during:
      - run: belay checkpoint; echo broken >README.md; echo new >new
      - {run: belay diff 1 | tee ../patch, stdout: {has: ["@@ -1 +1 @@\n-broken\n+hello\n", deleted file]}}
      - run: git apply ../patch
  - {name: it took no checkpoint, run: belay log | grep -c ., stdout: {is: "1"}}
