# shellcheck shell=sh
# What the shell tests share. Each works in a folder of its own, outside the checkout.
set -eu

here=$SOURCE/test/package
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cp "$here"/scripts/* .
PATH=$BUILD/bin:$PATH

fail() {
    echo "failed: $*" >&2
    exit 1
}

# Both streams, and then the exit status.
outcome() {
    "$@" 2>&1 && echo "status 0" || echo "status $?"
}

# expect PATTERN COMMAND...: the command's outcome must match the shell pattern.
expect() {
    pattern=$1
    shift
    seen=$(outcome "$@")
    # shellcheck disable=SC2254
    case $seen in
    $pattern) ;;
    *) fail "$* gave: $seen" ;;
    esac
}
