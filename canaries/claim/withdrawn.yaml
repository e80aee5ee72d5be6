subjects: [docanary]
fixture: claim-project
steps:
  - write:
      docanary.yaml: "version: 2\nextractor: off\n"
      README.md: "## Safety\n\nIt doesn't write to [your files](/new).\n\nWe changed our minds.\n"
  - {name: other edits, run: docanary check, stdout: 1 matched}
  - name: four languages
    run: |
      for heading in 로드맵 路线图 ロードマップ Planned; do
        printf '## %s\n\n%s\n' "$heading" "It doesn't write to your files." > README.md
        if docanary check > ../said; then exit 1; fi
        grep 'may withdraw' ../said
      done
  - run: "sed -i.old 's/id: writes/&, under: Planned/' claims/readme.yaml; rm claims/*.old"
  - {name: the heading is named, run: docanary check}
  - run: printf '\nExcept on Windows.\n' >> README.md
  - {run: docanary check, exit: 1, stdout: may withdraw}
  - run: docanary extract --write --beside
  - {name: the remark is recorded, run: docanary check}
