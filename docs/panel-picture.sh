#!/bin/sh
# Makes docs/panel.png: a screenshot of the real panel in xterm, on a virtual display.
# Needs `swift build`, and Debian's xvfb, xauth, xterm, x11-apps, netpbm and fonts-dejavu-core.
set -eu
cd "$(dirname "$0")/.."
[ "${1-}" = --on-display ] || exec xvfb-run -a -s '-screen 0 1920x1200x24' docs/panel-picture.sh --on-display

PATH=$PWD/.build/debug:$PATH
scratch=$(mktemp -d)
export SLIDERD_SOCKET="$scratch/socket" XDG_CONFIG_HOME="$scratch" LC_ALL=C.UTF-8 NO_COLOR=
sliderd --database "$scratch/sliders.db" --log-level error &
daemon=$!
trap 'kill ${xterm-} $daemon; wait; rm -r "$scratch"' EXIT
until sliderctl ping >/dev/null 2>&1; do kill -0 $daemon; sleep 0.1; done

sliderctl --as remote batch --quiet <<'END'
define 1 label=Brightness style=thumbless max=100 step=1 default=72 unit=% color=yellow
define 2 label=Volume max=100 step=1 default=40 unit=% ceiling=85 min-label=Min max-label=Max color=blue
define 3 label="Night light" min=2000 max=6500 step=100 default=3400 unit=K min-label=Warm max-label=Cool color=red
define 4 label=Fan style=ticks max=3 step=1 default=2 marks=Off,Low,Medium,High color=green
define 4b label=Cooling min=10 max=30 step=0.5 default=24 unit=°C color=cyan
define 4a label=Heating min=10 max=30 step=0.5 default=18.5 unit=°C below=4b gap=1 color=cyan
define 5 label=Budget style=stepper max=10000 step=500 default=5000 color=magenta
define 6 label=Desk style=thumbless direction=bottom-to-top step=0 default=0.625 color=cyan
define 7 label=Ceiling style=thumbless direction=bottom-to-top step=0 default=0.35 color=blue
define 8 label=Bass style=ticks direction=bottom-to-top min=-15 max=10 step=1 increment=5 default=3 unit=dB color=magenta
drag-begin 2 detach=true
set 3 5600 over=24h
END

set --
for color in 1:#f07178 2:#7fd88f 3:#f5c26b 4:#5c9df5 5:#c792ea 6:#56c8d8; do set -- "$@" -xrm "*color$color"; done
xterm "$@" -fa 'DejaVu Sans Mono' -fs 20.9 -bg '#1c1c1c' -fg '#e4e4e4' -b 16 -bw 0 -geometry 99x26 -title panel \
    -e sliderctl panel &
xterm=$!
sleep 3
xwd -silent -name panel | xwdtopnm -quiet | pamdepth 255 | pnmquant -quiet 256 | pnmtopng -compression 9 >docs/panel.png
