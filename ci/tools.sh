# shellcheck shell=bash
# Sourced by the checks: installs the tools that they ask for, and puts them on PATH.
# Only system packages go outside target/tools.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${DOCANARY_TOOLS:-$root/target/tools}
mkdir -p "$tools"
export PATH=$tools/python/bin:$tools/node_modules/.bin:$tools/actionlint/bin:$tools/cargo-deny/bin:$PATH
export PYTHONDONTWRITEBYTECODE=1

# need_program PROGRAM DEBIAN_PACKAGE
need_program() {
  command -v "$1" >/dev/null && return
  if [ "$(id -u)" != 0 ] || ! command -v apt-get >/dev/null; then
    echo "error: $1 is needed: install the package $2" >&2
    return 1
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$2" >/dev/null
}

# Sets DOCANARY to a full path: of the program that it names already, or else of a development build.
need_docanary() {
  if [ -z "${DOCANARY:-}" ]; then
    cargo build --quiet --manifest-path "$root/Cargo.toml" --package docanary
    DOCANARY=${CARGO_TARGET_DIR:-$root/target}/debug/docanary
  fi
  DOCANARY=$(realpath "$DOCANARY")
}

need_python_tools() {
  cmp -s "$root/ci/requirements.txt" "$tools/requirements.txt" && return
  python3 -m venv "$tools/python"
  "$tools/python/bin/pip" install --quiet --disable-pip-version-check -r "$root/ci/requirements.txt"
  cp "$root/ci/requirements.txt" "$tools"
}

need_node_tools() {
  cmp -s "$root/ci/package.json" "$tools/installed.json" && return
  cp "$root/ci/package.json" "$tools"
  npm install --prefix "$tools" --loglevel=error --no-audit --no-fund --ignore-scripts --legacy-peer-deps
  cp "$root/ci/package.json" "$tools/installed.json"
}

need_cargo_deny() {
  local version=0.19.0
  command -v cargo-deny >/dev/null && return
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools/cargo-deny" -c conda-forge "cargo-deny=$version"
  else
    cargo install --quiet --locked --root "$tools/cargo-deny" "cargo-deny@$version"
  fi
}

need_actionlint() {
  local version=1.7.12
  command -v actionlint >/dev/null && return
  if command -v micromamba >/dev/null; then
    micromamba create --quiet --yes --prefix "$tools/actionlint" -c conda-forge "actionlint=$version"
  elif command -v go >/dev/null; then
    GOBIN=$tools/actionlint/bin go install "github.com/rhysd/actionlint/cmd/actionlint@v$version"
  else
    echo "error: actionlint is needed: install it, or micromamba or go to fetch it" >&2
    return 1
  fi
}
