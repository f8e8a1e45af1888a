#compdef @PROGRAM@
# zsh completion for @PROGRAM@. Generated.

local script=@SCRIPT@

local -a candidates whole unfinished
candidates=(${(f)"$(sh -c "$script" sh "${(@Q)words[1,CURRENT-1]}" "${(Q)PREFIX}")"})

case $candidates[1] in
:files) compset -P 1 '--*='; _files ;;
:programs) _command_names -e ;;
*)
    # _describe takes a colon, not a tab, before a description.
    candidates=(${${candidates//:/\\:}/$'\t'/:})
    unfinished=(${(M)candidates:#[a-z-]##=:*})
    whole=(${candidates:|unfinished})
    _describe argument whole -- unfinished -S ''
    ;;
esac
