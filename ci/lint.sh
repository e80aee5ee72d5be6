#!/usr/bin/env bash
# Lints and type-checks everything that is not Rust: shell, Python, JavaScript and CI definitions.
set -euo pipefail
# shellcheck source=ci/tools.sh
. "$(dirname "$0")/tools.sh"
cd "$root"

need_program shellcheck shellcheck
need_python_tools
need_node_tools
need_actionlint

failed=0
check() {
  echo "lint: $1"
  "$@" || failed=1
}
# over FILES COMMAND...: runs the command on the files, which are one to a line.
over() {
  local file files=()
  while IFS= read -r file; do files+=("$file"); done <<<"$1"
  check "${@:2}" "${files[@]}"
}
sources() { git ls-files --cached --others --exclude-standard -- "$@"; }

scripts=$({
  sources '*.sh' '*.bats'
  git grep --untracked -n -I -E '^#!.*(/|env )(ba)?sh' | sed -n 's/:1:#!.*//p'
} | sort -u)
over "$scripts" shellcheck --external-sources

over "$(sources 'flows/*.c')" cc -Wall -Wextra -Werror -fsyntax-only

python=$(sources '*.py')
over "$python" ruff check --quiet --no-cache --select E,F,B,I,UP --line-length 100
over "$python" ruff format --quiet --no-cache --check --line-length 100
over "$python" mypy --strict --ignore-missing-imports --untyped-calls-exclude in_toto_attestation \
  --cache-dir "$tools/mypy"

javascript=$(sources '*.js')
NODE_PATH=$tools/node_modules over "$javascript" eslint --config ci/eslint.config.cjs
check tsc --noEmit --allowJs --checkJs --strict --target esnext harness/src/report/html/*.js

check actionlint
check zizmor --quiet --offline --persona pedantic .github/workflows ci/action/action.yml
check check-jsonschema --quiet --builtin-schema github-actions ci/action/action.yml
check check-jsonschema --quiet --builtin-schema gitlab-ci ci/gitlab.yml
check pre-commit validate-manifest .pre-commit-hooks.yaml
exit "$failed"
