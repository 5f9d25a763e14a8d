#!/bin/bash
# Stands in for g++ in a C++ lab, and takes the same arguments after the compiler's path.
# Each source is compiled apart, so that only the instructor's files see the framework, and a
# function that is never defined fails only the tests that call it.

# --prepare COMPILER ADAPTER HEADER builds the adapter, and lists the macros of the framework's header.
if [[ $1 == --prepare ]]; then
    set -e
    "$2" -std=gnu++20 -pthread -c -o "out/$3.o" "support/$3.cpp"
    "$2" -std=gnu++20 -pthread -dM -E -x c++ -o out/macros.txt -include "$4" /dev/null
    # Catch2 is a library from version 3 on, and a header before that.
    if grep -q '^#define CATCH_VERSION_MAJOR 3' out/macros.txt; then
        echo 'INPUT(-lCatch2)'
    else
        echo 'INPUT(-lm)'
    fi >out/libraries.ld
    exit
fi

compiler=$1
shift
flags=() test_flags=(-DJUDGE_TESTS) sources=() objects=() link=()
while (($#)); do
    case $1 in
    -o) shift ;;
    -static) ;; # it costs the link more than it saves the runs
    -idirafter) flags+=("$1" "$2") && shift ;;
    -include)
        case $2 in
        support/preamble.h | support/*_tests.h) test_flags+=("$1" "$2") ;;
        *) flags+=("$1" "$2") ;;
        esac
        shift
        ;;
    # The adapter comes first, so that its start-up code runs ahead of the student's.
    support/*_main.o) objects=("$1") ;;
    -l* | -Wl,* | support/*.o | support/*.ld) link+=("$1") ;;
    -*) flags+=("$1") ;;
    *) sources+=("$1") ;;
    esac
    shift
done

# The framework is included already, so each usual name of its headers may as well be empty.
mkdir .stand-ins
for header in $(grep -rhoE --exclude-dir=support \
    '(catch2|doctest)/[a-z_/]+\.(hpp|h)\b' .) catch.hpp catch_amalgamated.hpp doctest.h; do
    [[ $header != */* ]] || mkdir -p ".stand-ins/${header%/*}"
    : >".stand-ins/$header"
done
flags+=(-idirafter .stand-ins)
# A course's own build would have named these folders.
shopt -s nullglob
for folder in */ */*/; do
    [[ $folder == support/* || $folder == out/ ]] || flags+=(-idirafter "./${folder%/}")
done

own=
[[ ! -f support/own ]] || own=$'\n'$(<support/own)$'\n'
status=0
for source in "${sources[@]}"; do
    object=.unit-${#objects[@]}.o
    objects+=("$object")
    seen=("${test_flags[@]}")
    [[ $own != *$'\n'"${source#./}"$'\n'* ]] || seen=()
    # A precompiled header is used only if it is included first.
    "$compiler" "${seen[@]}" "${flags[@]}" -c -o "$object" "$source" || {
        status=1
        ((${#seen[@]})) && continue
        break
    }
    symbols=$(nm -gP "$object")$'\n'
    [[ $'\n'$symbols == *$'\nmain T'* ]] || continue
    # The instructor's main() may set up GoogleTest. Any other is never called.
    if ((${#seen[@]})) && [[ $symbols == *'_ZN7testing8UnitTest3RunEv U'* && ! $has_main ]]; then
        has_main=yes
        objcopy --redefine-sym main=judge_suite_main "$object"
    else
        objcopy --localize-symbol main "$object"
    fi
done
((status == 0)) || exit "$status"

link_all() {
    "$compiler" "${flags[@]}" -no-pie -o out/program "${objects[@]}" "$@" "${link[@]}" \
        -Wl,--wrap=__cxa_begin_catch,--no-demangle
}

link_all 2>.said
status=$?
c++filt <.said | sed 's/\.unit-[0-9]*\.o:\{0,1\}//g' >&2
((status != 0)) || exit 0

# A missing function says so when it is called. Missing data lies where any use of it crashes.
missing=$(sed -n "s/.*undefined reference to [\`']\([A-Za-z0-9_]*\)'.*/\1/p" .said | sort -u)
[[ $missing ]] || exit "$status"
echo 'void judge_missing(const char*);' >.missing.c
for symbol in $missing; do
    name=$(c++filt "$symbol")
    if [[ $name == *\(* && $name != *[\"\\]* ]]; then
        echo "void $symbol(void) { judge_missing(\"$name\"); }" >>.missing.c
    else
        link+=("-Wl,--defsym=$symbol=16")
    fi
done
"$compiler" -x c -w -c -o .missing.o .missing.c && link_all .missing.o 2>/dev/null
