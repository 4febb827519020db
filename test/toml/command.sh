#!/bin/sh
# `--inputs`, as a user meets it. Usage: command.sh PATH-OF-SASL
set -u
sasl=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder" || exit 1
failed=0

# expect STATUS TEXT ARGUMENT...: the output must hold TEXT.
expect() {
    status=$1 text=$2
    shift 2
    output=$("$sasl" "$@" 2>&1 <good.toml)
    case "$?:$output" in
    "$status:"*"$text"*) ;;
    *) printf 'sasl %s\nshould exit %s with "%s", but said:\n%s\n' "$*" "$status" "$text" "$output"
       failed=1 ;;
    esac
}

echo 'extern int3 at; extern int scale = 1; at.z * scale' >scale.sasl
printf 'at = [1, 2, 3]\nscale = 100\nunused = true\n' >good.toml
printf 'at = [1, 2]\n' >short.toml
printf 'at = [1, 2, 3]\nscael = 100\n' >slip.toml
printf 'at = [1, 2, 3]\n[big]\nscale = 100\n' >buried.toml
printf 'at = [1, 2, 3\n' >broken.toml

expect 0 300 scale.sasl --inputs good.toml
expect 0 300 scale.sasl --inputs -
expect 0 700 --inputs good.toml scale.sasl 'at=[5,6,7]'
expect 0 33 scale.sasl --inputs slip.toml scale=11
expect 0 '' check scale.sasl scale.sasl --inputs good.toml
expect 0 '' check -e 'scale + 1' --inputs good.toml
expect 0 'scale + 1' emit ops -e 'scale + 1' --inputs good.toml
expect 2 'short.toml:1:6: error:' scale.sasl --inputs short.toml
expect 2 'short.toml:1:6: error:' check scale.sasl --inputs short.toml
expect 2 "did you mean 'scale'" scale.sasl --inputs slip.toml
expect 2 "buried.toml:3:1: error: 'scale' is inside 'big'" scale.sasl --inputs buried.toml
expect 2 'broken.toml:1:6: note: inside this bracket' scale.sasl --inputs broken.toml
expect 2 "no input 'unused'" scale.sasl --inputs good.toml unused=false
expect 2 "cannot read 'absent.toml'" scale.sasl --inputs absent.toml
expect 2 'cannot both come from standard input' --inputs -
exit $failed
