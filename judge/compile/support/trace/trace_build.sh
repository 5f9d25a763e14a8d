# shellcheck shell=sh
# Builds a traced program of C or C++, given the compiler and its words. The tracer reads the debug
# information from a copy, since a program in the sandbox cannot open itself.

sh support/error_lines.sh "$@" -no-pie -o out/program support/trace.o support/start.o \
    -Wl,@support/trace.wraps -ldw -lm &&
    mkdir out/support && cp out/program out/support/program
