#!/usr/bin/env bash
# The body of the GitHub action: annotations, a job summary and a SARIF file, then the check's exit status.
# Inputs come as INPUT_* variables, so nothing in them is ever read as shell.
set -euo pipefail

command=${INPUT_COMMAND:-${GITHUB_BASE_REF:+diff}}
args=("${command:=scan}")
[[ -z ${INPUT_FAIL_ON:-} ]] || args+=("--fail-on=$INPUT_FAIL_ON")
[[ -z ${INPUT_MIN_RISK:-} ]] || args+=("--min-risk=$INPUT_MIN_RISK")
[[ -z ${INPUT_BASELINE:-} ]] || args+=("--baseline=$INPUT_BASELINE")

operands=(--)
case $command in
scan)
  while IFS= read -r path; do
    [[ -z $path ]] || operands+=("$path")
  done <<<"${INPUT_PATHS:-}"
  ;;
diff)
  base=${INPUT_BASE:-${GITHUB_BASE_REF:+origin/$GITHUB_BASE_REF}}
  if [[ -z $base ]]; then
    echo "::error::Outside a pull request, diff needs the input base, such as HEAD~1."
    exit 2
  fi
  operands+=("$base")
  ;;
*)
  echo "::error::The input command must be scan or diff."
  exit 2
  ;;
esac

# report writes one format. A failed check (1) still lets the other formats be written; an error (2) ends the step.
status=0
report() {
  shadowscan "${args[@]}" "$@" "${operands[@]}" || status=$?
  ((status <= 1)) || exit "$status"
}

folder=$(mktemp -d "$RUNNER_TEMP/shadowscan.XXXXXX")
report --format github
report --format sarif -o "$folder/report.sarif"
report --format markdown -o "$folder/summary.md"

# Code scanning refuses a category twice in one job, and across jobs lets the later upload replace the earlier.
# The command is no part of it, since a pull request's diff is compared with the scan of its base branch.
name=shadowscan
directory=${INPUT_WORKING_DIRECTORY:-.}
[[ $directory == . ]] || name+="-${directory//[^[:alnum:]]/-}"
[[ -z ${INPUT_PATHS:-} ]] || name+="-$(cksum <<<"$INPUT_PATHS" | cut -d ' ' -f 1)"
echo "$name" >>"$RUNNER_TEMP/shadowscan-categories"
uses=$(grep -cxF -- "$name" "$RUNNER_TEMP/shadowscan-categories")
((uses == 1)) || name+="-use-$uses"
printf 'category=%s\nsarif=%s\n' "${INPUT_CATEGORY:-$name}" "$folder/report.sarif" >>"$GITHUB_OUTPUT"

# GitHub drops a summary of more than 1 MiB.
LC_ALL=C awk '(size += length + 1) > 1000000 { print "\nThe rest is cut; the SARIF file has the findings."; exit } 1' \
  "$folder/summary.md" >>"$GITHUB_STEP_SUMMARY"
exit "$status"
