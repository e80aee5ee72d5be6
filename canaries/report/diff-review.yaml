fixture: report-project
subjects: [docanary]
setup:
  - run: |
      printf '\nIt stays.\n' >>README.md
      echo '  - {id: stays, text: It stays., canaries: [greet]}' >>claims/readme.yaml
      docanary verify --receipt ../old.json
      cp canaries/greet.yaml canaries/twin.yaml
      echo 'steps: [{run: greet --wave, stdout: hell}]' >canaries/wave.yaml
      sed -i.old 's/is polite/is kind/; s/not-inspected: out of sight/canaries: [wave]/; /It greets/s/\[greet/[twin/' README.md claims/readme.yaml
      rm claims/*.old
      docanary verify --receipt ../new.json
steps:
  - run: docanary diff ../old.json ../new.json
    stdout:
      lacks: It stays
      matches:
        - '### To review'
        - '`greets` at \S+ has other canaries:\s+> “It greets.”\s+The steps of `twin`.*\s+```text\n\$ greet\n'
        - '`polite` at \S+ was reworded from “It is polite.”:\s+> “It is kind.”\s+The steps of `greet`'
        - '`waves` at \S+ is newly bound:\s+> “It waves.”[^$]*\$ greet --wave[^$]*stdout: has "hell"'
