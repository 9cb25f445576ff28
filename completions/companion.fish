# fish completion for companion. Printed by: companion --show-completion fish

function __companion_completion
    set -l replies (env _COMPANION_COMPLETE=complete_fish _TYPER_COMPLETE_FISH_ACTION=get-args \
        _TYPER_COMPLETE_ARGS=(commandline -cp | string collect) companion 2>/dev/null | string match -v '')
    if set -q replies[1]
        printf '%s\n' $replies
    else
        __fish_complete_path (commandline -ct)
    end
end

complete --command companion --no-files --arguments '(__companion_completion)'
