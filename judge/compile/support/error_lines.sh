# shellcheck shell=sh
# Runs a compiler, and prints only FILE:LINE for each error. Hundreds of edits may be refused at
# once, and the messages in full would not fit.

"$@" 2>.errors
status=$?
sed -n -E 's/^([^ ][^:]*:[0-9]+):([0-9]+:)? +(error|required from here|note: in expansion).*/\1/p' \
    .errors | uniq
exit "$status"
