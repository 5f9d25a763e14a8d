# shellcheck shell=bash disable=SC2154  # settings.sh sets the variables
# What setup.sh and run_autograder share.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=/dev/null
source "$here/settings.sh"
chmod u+x "$here/runtime/loader"

# The warm-up in the background would start the loader, and not the judge.
export JUDGE_WARM_UP=0 JUDGE_CACHE_DIR=$here/cache

# One job: the container has a fraction of the cores that it can see.
judge() {
    "$here/runtime/loader" --library-path "$here/runtime" "$here/runtime/judge" \
        --root "$here/course" --jobs 1 "${options[@]}" "$@"
}

judge_problem() {
    judge "$1" "$problem" "${@:2}"
}

install_toolchains() {
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${packages[@]}"
}
