# Finds GNU time and the docanary that the first argument names, or else makes a release build. Then
# enters an empty docanary project that is removed on exit.
# shellcheck shell=bash
# shellcheck disable=SC2034 # the variables are for the script that sources this

docanary=${1:-}
if [ -z "$docanary" ]; then
    project=$(cd "$(dirname "$0")/.." && pwd)
    cargo build --quiet --release --package docanary --manifest-path "$project/Cargo.toml"
    docanary=${CARGO_TARGET_DIR:-$project/target}/release/docanary
fi
docanary=$(realpath "$docanary")
timer=$(type -P gtime || type -P time) || { echo "GNU time is not installed" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
mkdir claims canaries
echo 'docs: [README.md]' >docanary.yaml
