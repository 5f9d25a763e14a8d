#!/usr/bin/env bash
# Gradescope runs this as root, once for each submission. What it prints is for staff only.
autograder=${AUTOGRADER_ROOT:-/autograder}
results=$autograder/results

# This stands unless the judge gets to the end.
mkdir -p "$results"
cat >"$results/results.json" <<'END'
@FALLBACK@
END

(
    set -e
    # Solutions run as another user, so this holds even where no sandbox does.
    chmod go= "$autograder"/{source,results,submission}
    [[ ! -e $autograder/submission_metadata.json ]] || chmod go= "$autograder/submission_metadata.json"
    # shellcheck source=judge/exchange/templates/gradescope/judge.sh
    source "$autograder/source/judge.sh"
    judge_problem autograde "$autograder/submission" >"$results/pending.json"
    [[ -s $results/pending.json ]]
    mv "$results/pending.json" "$results/results.json"
)
status=$?
((status == 0)) || echo "The submission was not graded: exit status $status." >&2
