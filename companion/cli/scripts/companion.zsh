#compdef companion
# zsh completion for companion. Printed by: companion --show-completion zsh

_companion_completion() {
    # Typer's answer for zsh is code to run. Its answer for bash is plain lines, so a name stays a name.
    local -a replies
    replies=(${(f)"$(env COMP_WORDS="${words[1,CURRENT]}" COMP_CWORD=$((CURRENT - 1)) \
        _COMPANION_COMPLETE=complete_bash ${(Q)words[1]} 2>/dev/null)"})
    if ((! $#replies)); then
        _files
        return
    fi
    # They are matched already, in any case. A start that they do not share must not be rubbed out.
    [[ $#replies -gt 1 && -n $PREFIX ]] && compstate[insert]=menu
    compadd -U -S '' -- ${(M)replies:#*=}
    compadd -U -- ${replies:#*=}
    return 0
}

if [[ $funcstack[1] == _companion && $zsh_eval_context[-1] != file ]]; then
    _companion_completion "$@"  # loaded from fpath
else
    (($+functions[compdef])) || { autoload -Uz compinit && compinit -i }
    compdef _companion_completion companion
fi
