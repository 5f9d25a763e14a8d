#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the autograder's image.
set -euo pipefail
# shellcheck source=judge/exchange/templates/gradescope/judge.sh
source "${AUTOGRADER_ROOT:-/autograder}/source/judge.sh"

if ! judge --version; then
    echo "The judge does not start on this $(uname -m) machine. Export the problem on one." >&2
    exit 1
fi
install_toolchains

# The image may be built under other rules than it runs under. Only the course's own programs run
# here, so they can do without a sandbox.
if ! judge doctor; then
    echo "WARNING: see above. Try a submission before you release the assignment." >&2
    options+=(--isolation none)
fi

# This builds the problem's programs and generated tests, which submissions then find in the cache.
judge_problem all
judge cache warm || echo "WARNING: C++ will compile more slowly." >&2
