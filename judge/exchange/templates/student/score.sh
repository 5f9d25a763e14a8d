#!/bin/sh
# Judges the work on each problem that has a folder in work/, and adds the scores to the summary.
status=0
for problem in problems/*/problem.json; do
    id=$(basename "$(dirname "$problem")")
    [ -d "work/$id" ] || continue
    report=$(judge submit "$id" "work/$id") || status=1
    printf '%s\n' "$report"
    printf -- '- %s: %s\n' "$id" "$(printf '%s\n' "$report" | tail -n 1)" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
done
exit "$status"
