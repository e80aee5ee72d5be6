# `belay publish`, to a bare repository beside the project.
# shellcheck shell=bash
set -euo pipefail
# shellcheck source=flows/tests/e2e/tasks/helpers.sh
. "${BASH_SOURCE%/*}/helpers.sh"

git init -q --bare ../origin
git remote add origin "$WORLD/origin"
git push -qu origin main
publish() { belay publish --approve "$(git rev-parse HEAD)" "$@"; }
pushed() { words git -C "$WORLD/origin" for-each-ref --format='%(refname:short)=%(subject)'; }

test_exactly_the_approved_commit_goes_to_its_own_branch() {
  git config push.default upstream
  git config push.followTags true
  git config remote.origin.mirror true
  in_worktree
  git branch -qu origin/main
  commit a one
  seen=$(git rev-parse HEAD)
  commit b two
  git tag -am v1 v1
  for name in "$seen" HEAD belay/t ''; do refused not-approved belay publish --approve "$name"; done
  is "$(pushed)" main=baseline
  publish
  is "$(pushed)" "belay/t=two main=baseline"
  belay publish
}

test_a_secret_in_any_outgoing_commit_or_message_is_refused() {
  git switch -qc topic
  commit .gitattributes '* -diff'
  echo "$TOKEN" >a
  git add a
  git commit -qm add
  bad=$(git rev-parse --short HEAD)
  commit a clean
  refused secret publish
  said "$bad"
  not grep -q "$TOKEN" "$ERR"
  git update-ref refs/remotes/origin/stale HEAD
  refused secret publish
  git reset -q --hard main
  git commit -q --allow-empty -m fine -m "$TOKEN"
  refused secret publish
  git reset -q --hard main
  commit a a
  git switch -qc merger main
  commit b b
  git merge -q --no-commit topic
  echo "$TOKEN" >>a
  git commit -qam merge
  refused secret publish
  is "$(pushed)" main=baseline
}

test_a_secret_that_the_remote_has_does_not_block() {
  git switch -qc topic
  commit b b
  git switch -q main
  commit a "$TOKEN"
  git push -q
  git clone -qb main ../origin ../peer
  (
    cd ../peer
    commit c ahead
    git push -q
  )
  git switch -q topic
  git merge -qm merged main
  publish
  is "$(pushed)" "main=ahead topic=merged"
}

test_a_failing_hook_refuses_and_a_rejection_fails() {
  commit a a
  hook .git/hooks/pre-push 'echo no way; exit 1'
  refused check-failed publish
  said "no way"
  rm .git/hooks/pre-push
  publish
  git commit -q --amend -m rewritten
  exits 1 publish
  is "$(pushed)" main=a
}

test_neither_a_replacement_nor_an_encoding_hides_a_secret() {
  commit a clean
  clean=$(git rev-parse HEAD)
  git reset -q --hard HEAD~
  echo "$TOKEN" >a
  git add a
  git commit -qm add
  git replace HEAD "$clean"
  refused secret publish
  git replace -d HEAD
  git config i18n.logOutputEncoding UTF-16
  refused secret publish
}

test_a_pull_request_from_a_fork_names_the_forks_owner() {
  hook ../bin/gh 'echo "$@"'
  PATH=$WORLD/bin:$PATH
  git switch -qc fix
  commit a a
  git config protocol.allow never
  git config protocol.file.allow always
  head_is() { is "$(publish --pr | tail -1)" "pr create --fill --head $1"; }
  for fork in https://hub.invalid/me/p.git git@hub.invalid:me/p ssh://git@hub.invalid:22/me/p/; do
    git config "url.$WORLD/origin.insteadOf" $fork
    git remote set-url origin $fork
    head_is fix
    GH_REPO=them/p head_is me:fix
    git remote add upstream https://hub.invalid/them/p
    head_is me:fix
    git remote remove upstream
  done
  git config remote.origin.gh-resolved base
  head_is fix
  git config remote.origin.gh-resolved them/p
  head_is me:fix
}
