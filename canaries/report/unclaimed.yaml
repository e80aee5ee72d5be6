# The gate fails on text alone, in a project that is not at its repository's root.
fixture: report-project
subjects: [docanary]
setup:
  - run: mkdir tool && git mv README.md bin canaries claims docanary.yaml tool
  - run: echo 'It waves. It never deletes your files.' >> tool/README.md
  - run: sed -i.old '5d' tool/README.md
steps:
  - {run: "docanary verify --report={junit=../../j,sarif=../../s,github=../../g}", in: tool, exit: 1}
  - {file: ../j, has: tests="4" failures="1", matches: 'name="gate"[^>]*>\s*<failure'}
  - {file: ../s, has: '"uri": "tool/README.md"'}
  - {file: ../g, has: "::error file=tool/README.md,line=5,"}
