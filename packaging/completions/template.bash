# bash completion for @PROGRAM@. Generated; it needs bash-completion.

_@PROGRAM@() {
    # shellcheck disable=SC2034
    local cur prev words cword candidates
    _init_completion -n =:@ || return
    words=("${words[@]:0:cword}" "$cur")
    mapfile -t candidates < <(sh -c "$_@PROGRAM@_candidates" sh "${words[@]//[\"\']/}" | cut -f 1)

    case ${candidates[0]-} in
    :files) cur=${cur#--*=} && _filedir ;;
    :programs) mapfile -t COMPREPLY < <(compgen -c -- "$cur") ;;
    *)
        # Readline replaces only what follows the last = or :, and from the last @ on.
        local breaks=${COMP_WORDBREAKS//[^=:@]/} kept=
        [[ $breaks && $cur != [\"\']* ]] && kept=${cur%"${cur##*["$breaks"]}"}
        COMPREPLY=("${candidates[@]#"${kept%@}"}")
        [[ ${COMPREPLY[0]-} != *= ]] || compopt -o nospace
        ;;
    esac
}

_@PROGRAM@_candidates=@SCRIPT@

complete -F _@PROGRAM@ @PROGRAM@
