name: docanary
description: Check that what the documents promise is what the program does

inputs:
  program:
    description: A docanary to run. Without one, the action builds its own version with cargo.
    default: ""
  working-directory:
    description: A folder in the project.
    default: .
  base:
    description: The revision since which no claim may be downgraded. `merge-parent` is the first parent of a pull request's merge commit. Empty turns the check off.
    default: ${{ github.event_name == 'pull_request' && 'merge-parent' || github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
  shard:
    description: K/N, to run one share of the claims.
    default: ""
  merge:
    description: A folder of shards' receipts, at any depth, to merge in place of a run.
    default: ""
  args:
    description: More arguments for `docanary verify`, split at white space.
    default: ""

outputs:
  receipt:
    description: The path of the receipt.
    value: ${{ steps.run.outputs.receipt }}
  html:
    description: The path of the HTML report.
    value: ${{ steps.run.outputs.html }}

runs:
  using: composite
  steps:
    - id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_PROGRAM: ${{ inputs.program }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_MERGE: ${{ inputs.merge }}
        INPUT_ARGS: ${{ inputs.args }}
      run: '"$GITHUB_ACTION_PATH/run.sh"'
