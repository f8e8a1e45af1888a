# What may stand at the cursor. Each shell's completion runs this under sh, after a `table` function that is
# generated from the program's own table of commands.
#
# The arguments are the command line's words up to the one at the cursor. The output is a candidate a line, with a tab
# before its description; or :files or :programs, which the shell completes by itself.
# shellcheck shell=sh

program=$1
shift
command -v "$program" >/dev/null || program=sliderctl

subcommand='' position=0 flag='' socket='' system=''
while [ $# -gt 1 ]; do
    if [ -n "$flag" ]; then
        [ "$flag" != --socket ] || socket=$1
        flag=
    else
        case $1 in
        --) if [ $# = 2 ]; then echo :programs; else echo :files; fi && exit ;;
        --system) system=$1 ;;
        --socket=*) socket=${1#*=} ;;
        *=*) ;;
        --*) if table "value $subcommand $1" >/dev/null; then flag=$1; fi ;;
        *) if [ -z "$subcommand" ]; then subcommand=$1; else position=$((position + 1)); fi ;;
        esac
    fi
    shift
done
current=$1

ask() {
    "$program" ${socket:+"--socket=$socket"} ${system:+"$system"} --wait 1s "$@" 2>/dev/null
}

# Prints those of the candidates on standard input that fit the current word, each after the prefix given.
offer() {
    while IFS= read -r candidate; do
        case $candidate in
        :sliders) ask list --format '{name}' | offer "$1" ;;
        :scenes) ask scene-list | cut -d ' ' -f 1 | offer "$1" ;;
        :files) echo :files ;;
        *) case $1$candidate in "$current"*) printf '%s\n' "$1$candidate" ;; esac ;;
        esac
    done
}

if [ -n "$flag" ]; then
    table "value $subcommand $flag" | offer ''
else
    case $current in
    *=*) key=${current%%=*} && table "value $subcommand --${key#--}" | offer "$key=" ;;
    -*) { table "flags $subcommand"; [ -z "$subcommand" ] || table 'flags '; } | offer '' ;;
    *) { table "argument $subcommand $position" || table "rest $subcommand"; } | offer '' ;;
    esac
fi
