name: shadowscan
description: Find the tables, columns, variables and routes that code names by string, and what a change breaks.
branding:
  icon: search
  color: purple

inputs:
  command:
    description: scan or diff. By default, diff on a pull request and scan on any other event.
    default: ""
  base:
    description: The revision that diff compares with. By default, the pull request's base branch.
    default: ""
  paths:
    description: The paths that scan reports on, one a line.
    default: ""
  fail-on:
    description: high, medium, low or none. By default, that of .shadowscan.yaml, else high for diff and none for scan.
    default: ""
  min-risk:
    description: The lowest risk to show.
    default: ""
  baseline:
    description: An earlier JSON report, whose findings are left out.
    default: ""
  working-directory:
    description: The folder to run in.
    default: "."
  upload-sarif:
    description: Whether to upload the findings to code scanning, which needs the permissions that docs/ci.md lists.
    default: "true"
  category:
    description: The upload's category in code scanning. By default, one that differs for each folder, paths and use.
    default: ""

outputs:
  sarif:
    description: The path of the SARIF file.
    value: ${{ steps.run.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Name the binary by its source
      id: source
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-key.sh"

    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ steps.source.outputs.folder }}
        key: ${{ steps.source.outputs.key }}

    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@v6
      with:
        go-version: "1.26"
        cache: false

    - name: Build shadowscan
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/shadowscan-bin/" ./cmd/shadowscan

    # The cache's own last step would not run in a job that the check fails.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ steps.source.outputs.folder }}
        key: ${{ steps.source.outputs.key }}

    - name: Run shadowscan
      id: run
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_MIN_RISK: ${{ inputs.min-risk }}
        INPUT_BASELINE: ${{ inputs.baseline }}
        INPUT_CATEGORY: ${{ inputs.category }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"

    - name: Upload SARIF
      if: ${{ !cancelled() && inputs.upload-sarif == 'true' && steps.run.outputs.sarif != '' }}
      uses: github/codeql-action/upload-sarif@v4
      with:
        sarif_file: ${{ steps.run.outputs.sarif }}
        category: ${{ steps.run.outputs.category }}
