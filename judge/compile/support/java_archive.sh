# shellcheck shell=sh
# Makes a class-data archive of what javac loads, for the `java` in $1. A build maps it ready to use,
# where it would parse each class anew. Runs get none: it would change their identity hashes, and so
# the order of a HashSet of enums.

set -e
"$1" -XX:+UseSerialGC -XX:-UsePerfData -XX:TieredStopAtLevel=1 -Xmx256m -XX:DumpLoadedClassList=classes \
    -m jdk.compiler/com.sun.tools.javac.Main -d . support/Build.java
# G1, since only it can archive objects. From Java 19 on, other collectors can load them.
"$1" -XX:+UseG1GC -XX:-UsePerfData -Xmx128m -Xshare:dump -XX:SharedClassListFile=classes \
    -XX:SharedArchiveFile=out/archive >/dev/null
