# shellcheck shell=bash
# What the scripts share: installing packages and building. All of it prints to stderr, and none of
# it reads stdin, since both streams belong to the judge.

root=$(cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." && pwd)
build=$root/build

build_packages=(g++ cmake ninja-build pkgconf libarchive-dev libcli11-dev libcsv-dev libcmark-gfm-dev
    libcmark-gfm-extensions-dev libfmt-dev libkainjow-mustache-dev
    libpugixml-dev libseccomp-dev libsodium-dev
    libsqlite3-dev libmicrohttpd-dev libcurl4-gnutls-dev libjose-dev libcctz-dev tzdata
    libutf8proc-dev libxxhash-dev libinih-dev libyaml-cpp-dev nlohmann-json3-dev
    libpq-dev libxlsxwriter-dev libdtl-dev libre2-dev libdw-dev
    libjs-codemirror libjs-katex libgmock-dev libgtest-dev)
# shellcheck disable=SC2034  # for scripts/package and the Containerfile
packaging_packages=(dpkg-dev file)
# The quicker linker, which Debian 13 no longer brings with g++.
! grep -qsx VERSION_CODENAME=trixie /etc/os-release || build_packages+=(binutils-gold)
# For labs that this course does not have.
framework_packages=(catch2 doctest-dev python3-pytest junit4 junit5)

fail() {
    printf '%s\n' "$@" >&2
    exit 3
}

# Installs those of the Debian packages that are missing. Elsewhere it only notes their names, for
# the message of a build that fails.
need_packages() {
    if ! command -v apt-get >/dev/null; then
        unchecked_packages+=("$@")
        return
    fi
    local installed package missing=() as_root=()
    installed=$(dpkg-query -W -f ' ${Package}=${db:Status-Status} ' "$@" 2>/dev/null || true)
    for package; do
        [[ $installed == *" $package=installed "* ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    local by_hand="As root, run: apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "Packages are missing, and there is no sudo." "$by_hand"
        as_root=(sudo)
    fi
    echo "Installing missing packages${as_root[*]:+ through sudo}: ${missing[*]}" >&2
    local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive
        apt-get -qq -o DPkg::Lock::Timeout=300)
    # One unreachable source fails the update, and need not fail the installation.
    "${apt[@]}" update </dev/null >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null >/dev/null ||
        fail "The installation failed." "$by_hand"
}

# Python and Java count as present wherever they came from.
need_all_languages() {
    local packages=()
    command -v python3 >/dev/null || packages+=(python3)
    command -v javac >/dev/null || packages+=(default-jdk-headless)
    ((${#packages[@]} == 0)) || need_packages "${packages[@]}"
}

# Ubuntu has Chromium only as a snap, which cannot see the test's files. Without a browser, the test
# is skipped.
need_browser() {
    if command -v chromedriver >/dev/null && command -v chromium google-chrome >/dev/null; then
        return
    elif grep -Eqs '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
        echo "For the browser test, put Google Chrome and its chromedriver on PATH." >&2
    else
        need_packages chromium chromium-driver
    fi
}

# The browser tests check each page's accessibility with it. Debian has no package of it.
need_axe() {
    local version=4.14.1 folder=$root/build/axe
    [[ ! -f $folder/$version.js ]] || return 0
    command -v npm >/dev/null || need_packages npm
    mkdir -p "$folder"
    (cd "$folder" && npm pack --silent "axe-core@$version" </dev/null >&2 &&
        tar -xzf "axe-core-$version.tgz" package/axe.min.js &&
        mv package/axe.min.js "$version.js" && ln -sf "$version.js" axe.js) ||
        echo "axe-core could not be installed, so pages are not checked for accessibility." >&2
}

# The tests start a private server.
need_postgres() {
    compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || need_packages postgresql
}

need_test_packages() {
    need_packages "${build_packages[@]}" "${framework_packages[@]}" openssl
    need_postgres
    need_browser
    need_axe
    need_all_languages
}

fail_to_build() {
    fail "The build failed.${unchecked_packages[*]:+ It needs what Debian packages as: ${unchecked_packages[*]}}"
}

# Holds the build folder until the script ends or calls unlock_build.
lock_build() {
    [[ $(uname -s) == Linux ]] || fail "judge needs Linux. On Windows, use WSL2."
    mkdir -p "$build"
    exec 9<"$build"
    flock 9
}

unlock_build() {
    exec 9<&-
}

configure() {
    local first_time=() chosen
    read -ra chosen <<<"${JUDGE_CMAKE_OPTIONS:-}"
    # A unity build reads the heavy headers once per module, which makes it three times as fast.
    [[ -f $build/CMakeCache.txt ]] || first_time=(-G Ninja -DCMAKE_UNITY_BUILD=ON)
    cmake -S "$root" -B "$build" "${first_time[@]}" "${chosen[@]}" "$@" </dev/null >/dev/null ||
        fail_to_build
}

# Silent if there is nothing to do.
build_targets() {
    cmake --build "$build" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" \
        </dev/null |
        sed -u '/Re-checking globbed directories/d; /^ninja: no work to do/d; /Built target/d' >&2 ||
        fail_to_build
}
