#!/bin/sh
# Installs the judge, Python and Java, as root: from ci/judge.deb, else from $JUDGE_DEB_URL.
set -eu
package=$(cd "$(dirname "$0")" && pwd)/judge.deb

fail() {
    echo "::error::$*" >&2
    exit 1
}

install_packages() {
    DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@"
}

[ -f "$package" ] || [ -n "${JUDGE_DEB_URL:-}" ] ||
    fail "There is no judge to install. Commit its Debian package as ci/judge.deb," \
        "or set the repository variable JUDGE_DEB_URL to an HTTPS address that serves it."

apt-get -qq update
if [ ! -f "$package" ]; then
    install_packages ca-certificates curl
    package=$(mktemp -d)/judge.deb
    curl --fail --silent --show-error --location --proto =https --output "$package" \
        --url "$JUDGE_DEB_URL" || fail "The package could not be fetched from JUDGE_DEB_URL."
fi
install_packages "$package" python3 default-jdk-headless ||
    fail "The package does not install here. Set the repository variable JUDGE_IMAGE" \
        "to the system that it was built on, such as ubuntu:24.04."
