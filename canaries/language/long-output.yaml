fixture: judge
subjects: [docanary]
steps:
  - run: |
      at=$((CLAIM_HELD << 20))
      judge --no-controls <<END
      PASS [{run: 'echo a; head -c $((at - 2)) /dev/zero', stdout: {matches: '\Aa'}}]
      FAIL [{run: 'echo a; head -c $at /dev/zero', stdout: {matches: '\Aa'}}]
      FAIL [{run: 'head -c $at /dev/zero; echo z', stdout: {is: z}}]
      PASS [{run: 'head -c $at /dev/zero; echo z', stdout: {has: z, lacks: y}}]
      FAIL [{run: 'head -c $at /dev/zero; echo z', stdout: {lacks: z}}]
      END
    stdout: too much to judge
