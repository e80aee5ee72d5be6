subjects: [docanary]
fixture: claim-project
steps:
  - run: docanary check
  - run: |
      cp claims/readme.yaml ../sound.yaml
      while IFS='|' read -r claim cause; do
        { cat ../sound.yaml; echo "  - {$claim}"; } > claims/readme.yaml
        code=0
        docanary check 2> ../said || code=$?
        test "$code" = 2
        grep -F "$cause" ../said
        grep -F claims/readme.yaml:4 ../said
      done <<'END'
      text: a, canaries: [passes]|`id`
      id: writes, text: a, canaries: [passes]|duplicate id
      id: b, canaries: [passes]|points at nothing
      id: b, text: a, block: a, canaries: [passes]|do not go together
      id: b, text: a|nothing backs it
      id: b, text: a, canaries: [passes], not-run: c|do not go together
      id: b, text: a, not-run: c, not-inspected: d|do not go together
      id: b, text: a, canary: [passes]|unknown key
      id: b, text: a, canaries: [no-such-canary]|no-such-canary
      id: b, example: a, fixture: no-such-fixture|no-such-fixture
      END
