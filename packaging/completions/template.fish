# fish completion for @PROGRAM@. Generated.

function __@PROGRAM@_candidates
    set -l current (commandline --current-token --cut-at-cursor | string unescape)
    set -l script @SCRIPT@
    set -l candidates (sh -c $script sh (commandline --current-process --cut-at-cursor --tokenize) "$current")

    switch "$candidates[1]"
        case :files
            set -l flag (string match --regex -- '^--[^=]*=' "$current")
            set -l paths (__fish_complete_path (string replace --regex -- '^--[^=]*=' '' "$current"))
            string join -- \n "$flag"$paths
        case :programs
            __fish_complete_command
        case '*'
            string join -- \n $candidates
    end
end

complete --command @PROGRAM@ --no-files --arguments '(__@PROGRAM@_candidates)'
