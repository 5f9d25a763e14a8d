# shellcheck shell=sh
# Makes two class-data archives for the `java` in $1: the JDK's classes that javac loads, and those
# that a usual solution does. The JVM maps them ready to use, where it would parse each one anew.

set -e
java=$1

# With the JDK's own list, so that no program starts slower. G1, since only it can archive objects;
# from Java 19 on, other collectors can load them.
dump() {
    cat "${java%/bin/*}/lib/classlist" "$1.list" | sed 's/ id: .*//' | awk '!seen[$0]++' >"$1.all"
    "$java" -XX:+UseG1GC -XX:-UsePerfData -Xmx128m -Xshare:dump -XX:SharedClassListFile="$1.all" \
        -XX:SharedArchiveFile="out/$1" >/dev/null
}

record() {
    list=$1.list
    shift
    "$java" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xmx256m \
        -XX:DumpLoadedClassList="$list" "$@" >/dev/null
}

record compile -m jdk.compiler/com.sun.tools.javac.Main -d . support/Usual.java
dump compile &
echo 1 2.5 word | record run -cp . Usual
dump run
wait $!
