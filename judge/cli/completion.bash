# shellcheck shell=bash
# Bash completion for judge. The program itself says what may come next.

_judge() {
    local candidate
    COMPREPLY=()
    while IFS= read -r candidate; do
        printf -v candidate %q "$candidate"
        COMPREPLY+=("$candidate")
    done < <(printf '%s\n' "${COMP_WORDS[@]:1:COMP_CWORD}" | "${1/#\~/$HOME}" complete 2>/dev/null)
}

# With no candidate, bash offers file names.
complete -o default -F _judge judge
