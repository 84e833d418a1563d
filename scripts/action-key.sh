#!/usr/bin/env bash
# Tells the GitHub action where its binary goes, and the key under which the cache keeps it. The action may be named
# by a branch, so the key is made of the source itself.
set -euo pipefail

cd "$GITHUB_ACTION_PATH"
files=$(find go.mod go.sum ./*.json cmd graph internal literal report scanner vector -type f | LC_ALL=C sort)
sum=$({ echo "$files" && tr '\n' '\0' <<<"$files" | xargs -0 cat; } | git hash-object --stdin)
folder=$RUNNER_TEMP/shadowscan-bin

# The binary needs the C library of the image that built it.
printf 'key=shadowscan-%s-%s-%s\nfolder=%s\n' "${ImageOS:-$RUNNER_OS}" "$RUNNER_ARCH" "$sum" "$folder" >>"$GITHUB_OUTPUT"
echo "$folder" >>"$GITHUB_PATH"
