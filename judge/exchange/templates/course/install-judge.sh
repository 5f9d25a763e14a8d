#!/bin/sh
# Installs the judge, as root: from ci/judge-ARCHITECTURE.deb, else from ci/judge.deb, else from
# $JUDGE_DEB_URL. With it come Python, Java, and the frameworks of the course's labs.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
architecture=$(dpkg --print-architecture 2>/dev/null || echo amd64)
package=$here/judge-$architecture.deb
[ -f "$package" ] || package=$here/judge.deb

fail() {
    echo "::error::$*" >&2
    exit 1
}

install_packages() {
    DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@"
}

[ -f "$package" ] || [ -n "${JUDGE_DEB_URL:-}" ] ||
    fail "There is no judge to install. Commit its Debian package as ci/judge.deb," \
        "or set JUDGE_DEB_URL to an HTTPS address that serves it. That is a repository variable" \
        "for a workflow, and is in .devcontainer/devcontainer.json for a dev container."

apt-get -qq update
if [ ! -f "$package" ]; then
    install_packages ca-certificates curl
    package=$(mktemp -d)/judge.deb
    curl --fail --silent --show-error --location --proto =https --output "$package" \
        --url "$JUDGE_DEB_URL" || fail "The package could not be fetched from JUDGE_DEB_URL."
fi
install_packages "$package" python3 default-jdk-headless ||
    fail "The package does not install here. If it is for another processor, add" \
        "ci/judge-$architecture.deb. Otherwise set JUDGE_IMAGE to the system that it was built on," \
        "such as ubuntu:24.04: as a repository variable, and in any .devcontainer/Dockerfile."
frameworks=$(judge doctor --packages --root "$here/..")
# shellcheck disable=SC2086  # each word is a package
[ -z "$frameworks" ] || install_packages $frameworks
