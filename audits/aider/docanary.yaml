version: 2
extractor: off
docs:
  - {path: .venv/site/aider/website/docs/git.md, accounting: false}
  - {path: .venv/site/aider/website/docs/usage/commands.md, accounting: false}
  - {path: .venv/site/aider/website/docs/more/analytics.md, accounting: false}
  # In a repository, the help gives its defaults as full paths.
  - {name: help, command: cd / && aider --help, accounting: false}
  - {path: ../../docs/audits.md, accounting: false}
subjects:
  aider:
    path: .venv/bin/aider
    build: |
      test -d .venv/site || python3 -m venv .venv
      .venv/bin/pip install --quiet --disable-pip-version-check aider-chat==0.86.2
      cd .venv && ln -sfn lib/python3*/site-packages site
env: {TERM: dumb, NO_COLOR: "1", PYTHONUNBUFFERED: "1", COLUMNS: "400", LITELLM_LOCAL_MODEL_COST_MAP: "True"}
