# Finds GNU time, and enters an empty docanary project that is removed on exit.
# shellcheck shell=bash

# shellcheck disable=SC2034 # for the script that sources this
timer=$(type -P gtime || type -P time) || { echo "GNU time is not installed" >&2; exit 2; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work" || exit
mkdir claims canaries
echo 'docs: [README.md]' >docanary.yaml
