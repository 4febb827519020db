#!/usr/bin/env bash
# Draws the tutorial's trees with Graphviz, from the programs on PATH. Each picture ends with a
# checksum of its tree, so --check can tell without Graphviz whether it is out of date.
set -euo pipefail
cd "$(dirname "$0")"
mode=${1:-}

# picture NAME COMMAND...
picture() {
    local tree stamp
    tree=$("${@:2}")
    stamp="<!-- tree $(cksum <<<"$tree") -->"
    if [[ $mode != --check ]]; then
        { dot -Tsvg <<<"$tree" && echo "$stamp"; } >"$1.svg"
    elif [[ $(tail -n 1 "$1.svg") != "$stamp" ]]; then
        echo "$1.svg is out of date: run $0" >&2
        exit 1
    fi
}

picture sum sasl emit ast --format dot -e '55 + 38'
picture precedence sasl emit ast --format dot -e '2 * 3 + 4 * (5 - 1)'
picture power power --dot '-2 ^ 3 ^ 2'
picture degrees degrees --dot 'sin(90deg)'
picture repeat repeat --dot 'repeat (3) print("hi");'
picture before sasl emit ast --format dot -e 'sqrt(a * a + b * b)'
picture after tidy --dot 'sqrt(a * a + b * b)'
