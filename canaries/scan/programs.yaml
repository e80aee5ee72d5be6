# Stand-ins for cargo, python3 and node show how each was called, so that none has to be installed.
fixture: scanned
subjects: [docanary]
env: {PATH: $SANDBOX/repo/stand-ins:$PATH}
steps:
  - run: |
      mkdir stand-ins
      stand_in() { printf '#!/bin/bash\n%s\n' "$2" >"stand-ins/$1" && chmod +x "stand-ins/$1"; }
      test "$CLAIM_IN" = bin || mv bin elsewhere
      real=$PWD/elsewhere/keeper
      case $CLAIM_IN:$CLAIM_AS in
      Cargo.toml:*builds)
        mkdir -p cli/src; touch cli/src/main.rs
        printf '[workspace]\nmembers = ["cli"]\n' >Cargo.toml
        printf '[package]\nname = "keeper"\n' >cli/Cargo.toml
        stand_in cargo "[[ \$* == build*'-p keeper' ]] && echo '{\"target\": {\"name\": \"keeper\"}, \"executable\": \"$real\"}'" ;;
      pyproject.toml:*source)
        printf '[project.scripts]\nkeeper = "keep.cli:main"\n' >pyproject.toml
        mkdir -p .venv/bin; cp "$real" .venv/bin
        docanary scan; rm -r .venv
        stand_in python3 "[[ \$2 == *'from keep.cli import main'* ]] && exec $real \"\${@:4}\"" ;;
      package.json:*bin)
        echo '{"bin": {"keeper": "cli.js"}}' >package.json; touch cli.js
        stand_in node "[[ \$1 == */cli.js ]] && exec $real \"\${@:2}\"" ;;
      bin:*name)
        echo '{"bin": {"unnamed": "cli.js"}}' >package.json
        docanary scan; mv bin/keeper . ;;
      *) exit 1 ;;
      esac
  - {run: docanary scan, stdout: 2 checks of keeper in 1 document}
