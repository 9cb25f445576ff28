# bash completion for companion. Printed by: companion --show-completion bash

_companion_completion() {
    local IFS=$'\n' words=() word glue= index reply

    # Bash splits words at = and :, which companion needs whole.
    for ((index = 0; index <= COMP_CWORD; index++)); do
        word=${COMP_WORDS[index]}
        if ((index > 0)) && [[ $word == [=:] || $glue ]]; then
            words[${#words[@]} - 1]+=$word
        else
            words+=("$word")
        fi
        [[ $word == [=:] ]] && glue=yes || glue=
    done

    local current=${words[${#words[@]} - 1]}
    COMPREPLY=()
    while read -r reply; do
        [[ $reply ]] || continue
        [[ $reply == *= ]] && compopt -o nospace 2>/dev/null
        [[ $current == *=* ]] && reply=${reply#*=}
        case $current in
            \"*) reply=${reply//\\/\\\\} reply=${reply//\"/\\\"} reply=${reply//\$/\\\$} reply=${reply//\`/\\\`} ;;
            \'*) reply=${reply//\'/\'\\\'\'} ;;
            *) printf -v reply %q "$reply" ;;
        esac
        COMPREPLY+=("$reply")
    done < <(env COMP_WORDS="${words[*]}" COMP_CWORD=$((${#words[@]} - 1)) \
        _COMPANION_COMPLETE=complete_bash "${1:-companion}" 2>/dev/null)
}

complete -o default -F _companion_completion companion
