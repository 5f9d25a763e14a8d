# shellcheck shell=sh
# Functions for the "probe" of a language. Each prints key=value lines, or fails if the toolchain
# is missing:
#   tool     a path for {tool}; the first that works in the sandbox is used
#   prefix   a folder that a toolchain is installed in; its bin, lib and include become readable
#   read     any other path to make readable
#   version  for the record

export LC_ALL=C

# For any program that knows --version.
find_tool() {
    tool=$(command -v "$1") || return
    real=$(readlink -f "$tool")
    echo "tool=$tool"
    echo "prefix=${real%/bin/*}"
    echo "version=$("$tool" --version 2>&1 | sed -n '/./{p;q}')"
}

# What is on PATH may be a wrapper, so the compiler itself is asked where it lives.
find_gcc() {
    tool=$(command -v "$1") || return
    echo "tool=$tool"
    "$tool" -v 2>&1 | sed -n \
        -e 's|^COLLECT_GCC=/|tool=/|p' \
        -e 's|^COLLECT_LTO_WRAPPER=\(.*\)/lib\(exec\)\{0,1\}/gcc/.*|prefix=\1|p' \
        -e 's|^\(.*\) version \(.*[^ ]\) *$|version=\1 \2|p'
}

find_python() {
    python3 -I -S -c 'import os, sys
print("tool=" + os.path.realpath(getattr(sys, "_base_executable", sys.executable)))
print("prefix=" + sys.base_prefix)
print("version=Python " + sys.version.split()[0])'
}

# The python3 on PATH may be a private build, which does not see the system's pytest.
find_pytest() {
    for python in python3 /usr/bin/python3; do
        "$python" -I -c 'import importlib.util, os, sys
folder = os.path.dirname(os.path.dirname(importlib.util.find_spec("pytest").origin))
version = {}
exec(open(folder + "/_pytest/_version.py").read(), version)
print("tool=" + sys.executable)
print("prefix=" + sys.base_prefix)
print("prefix=" + sys.prefix)
print("read=" + folder)
if sys.prefix != sys.base_prefix:
    print("read=" + sys.prefix + "/pyvenv.cfg")
print("version=pytest " + version["version"] + " on Python " + sys.version.split()[0])' && return
    done 2>/dev/null
    return 1
}

find_java() {
    # A small heap, so that under `ulimit -v` it does not pass for missing.
    settings=$(java -Xmx16m -XX:+UseSerialGC -XX:CompressedClassSpaceSize=8m \
        -XX:ReservedCodeCacheSize=8m -XshowSettings:properties -version 2>&1) || return
    home=$(echo "$settings" | sed -n 's/^ *java.home = //p')
    [ -x "$home/bin/javac" ] || return
    echo "tool=$home/bin/java"
    echo "prefix=$home"
    echo "$settings" | sed -n 's/^ *java.runtime.version = /version=Java /p'
    # Distributions keep the JDK's settings here, behind symbolic links.
    printf 'read=%s\n' /etc/java*
}

# Succeeds if all of these are among Debian's jars.
find_jars() {
    for jar; do
        stat -L -c 'jar=%n %s %Y' "/usr/share/java/$jar.jar" || return
    done
}

# After a C++ compiler is found: succeeds if any one of these headers is installed.
find_header() {
    for header; do
        for folder in "${tool%/bin/*}/include" /usr/local/include /usr/include; do
            # With its size and date, so that an upgrade makes a new toolchain.
            stat -L -c 'header=%n %s %Y' "$folder/$header" && return
        done
    done
    return 1
}
